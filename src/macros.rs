//! The methods that both days' options have alike.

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

/// Gives a day's `Solver` the name of each variant, by which it is displayed and parsed.
macro_rules! solver_names {
    ($($variant:ident = $name:literal),*) => {
        impl Solver {
            /// Every solver, the default first.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that the command line uses.
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl std::fmt::Display for Solver {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for Solver {
            type Err = $crate::Error;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                let named = Self::ALL.iter().find(|solver| solver.name() == name);
                named.copied().ok_or_else(|| $crate::Error::UnknownSolver(name.into()))
            }
        }
    };
}
pub(crate) use solver_names;
