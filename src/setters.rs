//! Setters that chain, for the structs of options.

/// Makes a method for each `name(field: Type)`. It sets the field to its argument, or to the
/// expression after `=`.
macro_rules! setters {
    ($($name:ident($field:ident: $type:ty) $(= $value:expr)?;)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $name(mut self, $field: $type) -> Self {
            $(let $field = $value;)?
            self.$field = $field;
            self
        }
    )*};
}
pub(crate) use setters;
