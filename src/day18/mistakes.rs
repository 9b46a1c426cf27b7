//! What programs with a known mistake answer.
