//! Pictures as a PNG or a GIF, in a file that is written whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::picture::{Canvas, draw_scene};
use super::scene::{Colour, Film, LAST_FRAME_SECONDS, pace};
use crate::io::console::Misuse;
use crate::io::progress;
use crate::io::signals::{self, Leftover};

/// No scene uses this colour, so it can stand for "as in the frame before".
const TRANSPARENT: u8 = 0;

/// The endings of names that promise a format other than GIF or PNG. An unknown ending promises
/// nothing: it may come from `mktemp`.
const OTHER_FORMATS: [&str; 22] = [
    "apng", "avi", "avif", "bmp", "csv", "eps", "heic", "html", "ico", "jpeg", "jpg", "json", "md",
    "mov", "mp4", "pdf", "svg", "tif", "tiff", "txt", "webm", "webp",
];
/// How a GIF and a PNG begin.
const SIGNATURES: [&[u8]; 3] = [b"GIF87a", b"GIF89a", b"\x89PNG\r\n"];

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(extension))
}

/// Refuses a `path` at which a picture would destroy something else, or pass for another format.
pub fn check_output(path: &Path) -> Result<()> {
    let refusal = |reason| Misuse(format!("-o {}: {reason}", path.display()));
    ensure!(path.as_os_str() != "-", refusal("name a file, or /dev/stdout"));
    ensure!(
        !OTHER_FORMATS.iter().any(|format| has_extension(path, format)),
        refusal("only GIF and PNG can be written, so end the name in .gif or .png")
    );
    if path.is_file() && !is_standard_output(path) {
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(6).read_to_end(&mut start));
        ensure!(
            matches!(read, Ok(0)) || SIGNATURES.contains(&&start[..]),
            refusal("that file exists and is not a GIF or a PNG: remove it, or give another name")
        );
    }
    Ok(())
}

pub fn save_png(path: &Path, canvas: &Canvas) -> Result<()> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Colour::palette());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.pixels.iter().map(|colour| colour.0).collect::<Vec<_>>())?;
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

/// A frame in which only the pixels that changed are opaque, which keeps the file small.
fn changes(old: &Canvas, new: &Canvas) -> gif::Frame<'static> {
    let pairs = old.pixels.iter().zip(&new.pixels);
    gif::Frame {
        width: new.width as u16,
        height: new.height as u16,
        buffer: pairs.map(|(old, new)| if old == new { TRANSPARENT } else { new.0 }).collect(),
        transparent: Some(TRANSPARENT),
        ..gif::Frame::default()
    }
}

fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    // A file can have appeared while the picture was made.
    check_output(path)?;
    let written = match fs::metadata(path) {
        // Reopening or replacing the file would undo a redirection such as `>> log`.
        Ok(_) if is_standard_output(path) => {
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

/// Where a chain of links ends, whether or not there is a file yet. The chain must not loop.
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
            // Changing the owner may not be allowed. The file then belongs to the writer.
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
fn is_standard_output(path: &Path) -> bool {
    let identity = |file: rustix::fs::Stat| (file.st_dev, file.st_ino);
    let open = rustix::fs::fstat(io::stdout()).map(identity);
    open.is_ok() && open == rustix::fs::stat(path).map(identity)
}

#[cfg(not(unix))]
fn is_standard_output(_: &Path) -> bool {
    false
}
