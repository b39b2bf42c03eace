//! Macros for enums that documents write as strings: open ones, which keep unknown values, and closed ones.

/// A value from a newer release or another implementation. It is kept, and never means success.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct UnknownWord(pub(crate) String);

/// Defines an open enum: a variant for each known string, and `Unknown` for any other.
macro_rules! vocabulary {
    ($(#[doc = $doc:literal])+ pub enum $type:ident { $($(#[$meta:meta])+ $variant:ident = $word:literal,)+ }) => {
        $(#[doc = $doc])+
        ///
        /// Any other value is kept, and never means success.
        #[derive(Debug, Clone, PartialEq, Eq, Hash)]
        #[derive(serde_with::SerializeDisplay, serde_with::DeserializeFromStr, schemars::JsonSchema)]
        #[schemars(with = "String", extend("examples" = [$($word),+]))]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$meta])+ $variant,)+
            /// A value that this release does not know.
            Unknown($crate::UnknownWord),
        }

        impl $type {
            /// The value as it is written in documents.
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $word,)+
                    Self::Unknown($crate::UnknownWord(word)) => word,
                }
            }
        }

        impl From<&str> for $type {
            fn from(word: &str) -> Self {
                match word {
                    $($word => Self::$variant,)+
                    _ => Self::Unknown($crate::UnknownWord(word.to_owned())),
                }
            }
        }

        impl std::str::FromStr for $type {
            type Err = std::convert::Infallible;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                Ok(word.into())
            }
        }

        impl $crate::json::FromText for $type {
            const EXPECTED: &'static str = "text";
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}
pub(crate) use vocabulary;

/// Defines a closed enum. Parsing any other string is an error.
macro_rules! choices {
    ($(#[$outer:meta])+ pub enum $type:ident { $($(#[$meta:meta])+ $variant:ident = $word:literal,)+ }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        $(#[$outer])+
        #[non_exhaustive]
        pub enum $type {
            $($(#[$meta])+ #[serde(rename = $word)] $variant,)+
        }

        impl $type {
            /// The value as it is written in documents.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl $crate::json::FromText for $type {
            const EXPECTED: &'static str = concat!("one of" $(, " `", $word, "`")+);
        }

        impl std::str::FromStr for $type {
            type Err = $crate::ParseError;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                match word {
                    $($word => Ok(Self::$variant),)+
                    _ => Err(<Self as $crate::json::FromText>::MISMATCH),
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}
pub(crate) use choices;
