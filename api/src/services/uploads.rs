//! What the use cases that read a user's file have in common.

use crate::{
    error::{
        Error,
        codes::{self, Code},
    },
    files::FileError,
};

pub fn unreadable(error: FileError, too_large: &'static Code) -> Error {
    let refusal = |code| {
        let refusal = Error::new(code, format!("The file cannot be read: {error}."));
        refusal.with("row", error.row()).with("reason", error.reason())
    };
    match &error {
        FileError::BadChoice { parameter, .. } => {
            Error::new(&codes::INVALID_PARAMETER, format!("{error}.")).with("parameter", parameter)
        }
        FileError::WithReading(_, reading) => refusal(&codes::UNREADABLE_FILE).with("reading", reading),
        _ if error.is_too_large() => refusal(too_large),
        _ => refusal(&codes::UNREADABLE_FILE),
    }
}

/// Declares the parameters of a route that reads a file: its own, and those that overrule any reader. A query cannot
/// flatten one struct into another without losing its types.
macro_rules! reading_options {
    ($(#[$about:meta])* $name:ident { $($(#[$meta:meta])* $field:ident: $kind:ty,)* }) => {
        $(#[$about])*
        #[derive(Debug, Clone, Default, serde::Deserialize, utoipa::IntoParams)]
        #[serde(default, deny_unknown_fields)]
        #[into_params(parameter_in = Query)]
        pub struct $name {
            $($(#[$meta])* pub $field: $kind,)*
            /// The one sheet of a workbook to read: its number from 1, or its name.
            #[param(max_length = 100)]
            pub sheet: Option<String>,
            /// A field for each of some columns, such as `2:name,C:ignore`. A column is named by its number, its
            /// letter or its header, and `reading.fields` lists the fields.
            #[param(value_type = Option<String>, max_length = 3_000)]
            pub columns: $crate::files::ColumnChoices,
            /// Rows to leave out, such as `4,7-9`. `2!4` is row 4 of sheet 2, here and in the other lists.
            #[param(value_type = Option<String>, max_length = 3_000)]
            pub skip_rows: $crate::files::RowChoices,
            /// Rows to read although they look like something else, such as a title.
            #[param(value_type = Option<String>, max_length = 3_000)]
            pub take_rows: $crate::files::RowChoices,
        }

        impl $name {
            pub fn choices(&self) -> $crate::files::Choices {
                let Self { sheet, columns, skip_rows, take_rows, .. } = self.clone();
                $crate::files::Choices { sheet, columns, skip_rows, take_rows }
            }
        }
    };
}
pub(crate) use reading_options;
