//! Pictures as a PNG or a GIF, in a file that is written whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::picture::{Canvas, draw_scene};
use super::scene::{Colour, Film, LAST_FRAME_SECONDS, pace};
use crate::io::progress;
use crate::io::signals::{self, Leftover};

/// No scene uses this colour, so it can stand for "as in the frame before".
const TRANSPARENT: u8 = 0;

pub fn save_png(path: &Path, canvas: &Canvas) -> Result<()> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Colour::palette());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.pixels.iter().map(|it| it.0).collect::<Vec<_>>())?;
    writer.finish()?;
    save(path, &bytes)
}

pub fn save_gif(path: &Path, film: &mut dyn Film, speed: f64, scale: Option<u8>) -> Result<()> {
    let Canvas { width, height, .. } = draw_scene(&film.scene(0), scale)?;
    let mut encoder =
        gif::Encoder::new(Vec::new(), width as u16, height as u16, &Colour::palette())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    let (stride, seconds) = pace(speed);
    let last = film.frames() - 1;
    // Delays are whole hundredths. Rounding the clock, and not each delay, keeps the speed true.
    let clock = |shown: usize| (shown as f64 * seconds * 100.0).round();
    let drawn = AtomicUsize::new(0);
    let status = || format!("frame {} of {last}", drawn.load(Ordering::Relaxed));
    let bytes = progress::showing(status, || {
        let mut before = Canvas::new(width, height, Colour(TRANSPARENT));
        for (shown, index) in (0..last).step_by(stride).chain([last]).enumerate() {
            let canvas = draw_scene(&film.scene(index), scale)?;
            let mut frame = changes(&before, &canvas);
            let delay = clock(shown + 1) - clock(shown);
            frame.delay = if index == last { LAST_FRAME_SECONDS * 100.0 } else { delay } as u16;
            encoder.write_frame(&frame)?;
            before = canvas;
            drawn.store(index, Ordering::Relaxed);
        }
        anyhow::Ok(encoder.into_inner()?)
    })?;
    save(path, &bytes)
}

/// A frame that holds only the pixels that changed, which is what keeps the file small.
fn changes(old: &Canvas, new: &Canvas) -> gif::Frame<'static> {
    let width = new.width as usize;
    let rows = || iter::zip(old.pixels.chunks(width), new.pixels.chunks(width));
    let top = rows().position(|(old, new)| old != new).unwrap_or(0);
    let bottom = rows().rposition(|(old, new)| old != new).unwrap_or(0);
    let pairs =
        iter::zip(&old.pixels[top * width..], &new.pixels[top * width..(bottom + 1) * width]);
    let pixels = pairs.map(|(old, new)| if old == new { TRANSPARENT } else { new.0 });
    gif::Frame {
        top: top as u16,
        width: width as u16,
        height: (bottom + 1 - top) as u16,
        buffer: pixels.collect(),
        transparent: Some(TRANSPARENT),
        dispose: gif::DisposalMethod::Keep,
        ..gif::Frame::default()
    }
}

fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = match fs::metadata(path) {
        // Whoever opened standard output holds that very file, and may be appending to it.
        Ok(_) if is_open_as(path, io::stdout()) => {
            io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
        }
        // A device or a pipe is written to, never replaced.
        Ok(found) if !found.is_file() => fs::write(path, bytes),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        found => replace(&behind_links(path), bytes, found.ok().as_ref()),
    };
    match written {
        // A reader that has seen enough is no failure.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        _ => written.with_context(|| format!("{}: cannot write it", path.display())),
    }
}

/// Whether writing `output` would destroy the `input`, which is standard input if `None`.
pub fn is_input(output: &Path, input: Option<&Path>) -> bool {
    let real = |path| fs::canonicalize(path).ok();
    output.is_file()
        && input.map_or_else(|| is_open_as(output, io::stdin()), |it| real(it) == real(output))
}

/// Where a chain of links ends, whether or not there is a file yet. The chain must be no loop.
fn behind_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    path
}

impl Leftover for NamedTempFile {
    fn clean_up(&self) {
        // After the renaming there is nothing to remove.
        let _ = fs::remove_file(self.path());
    }
}

fn replace(path: &Path, bytes: &[u8], old: Option<&Metadata>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    // `tempfile_in` would make the file private, and a new picture has the usual permissions.
    let create = |name: &Path| File::create_new(name);
    let draft = signals::guard(|| tempfile::Builder::new().make_in(folder, create))?;
    let mut file = draft.as_file();
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Not everyone may give a file away, and then it stays the writer's.
            let _ = fchown(file, None, Some(old.gid()));
            let _ = fchown(file, Some(old.uid()), None);
        }
        file.set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    fs::rename(draft.path(), path)
}

#[cfg(unix)]
fn is_open_as(path: &Path, stream: impl std::os::fd::AsFd) -> bool {
    let both = rustix::fs::stat(path).ok().zip(rustix::fs::fstat(stream).ok());
    both.is_some_and(|(named, open)| (named.st_dev, named.st_ino) == (open.st_dev, open.st_ino))
}

#[cfg(not(unix))]
fn is_open_as<Stream>(_: &Path, _: Stream) -> bool {
    false
}
