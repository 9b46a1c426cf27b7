//! What every command needs: files, folders, tables and the console.

pub mod console;
pub mod discover;
pub mod fault;
pub mod names;
pub mod options;
pub mod progress;
pub mod signals;
pub mod source;
pub mod table;
pub mod text;
pub mod timing;
