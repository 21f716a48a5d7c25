//! Lets each id type stand for a `uuid` column. diesel's derives would have to be in `ids`, which knows no database.

use diesel::{
    deserialize::{self, FromSql, Queryable},
    expression::AsExpression,
    pg::{Pg, PgValue},
    serialize::{self, Output, ToSql},
    sql_types::{Nullable, Uuid as Column},
};
use uuid::Uuid;

use crate::ids::{self, with_id_types};

macro_rules! as_expression {
    ($id:ty, $column:ty) => {
        impl AsExpression<$column> for $id {
            type Expression = <Uuid as AsExpression<$column>>::Expression;

            fn as_expression(self) -> Self::Expression {
                AsExpression::<$column>::as_expression(Uuid::from(self.to_owned()))
            }
        }
    };
}

macro_rules! as_columns {
    ($($name:ident),+) => {$(
        as_expression!(ids::$name, Column);
        as_expression!(&ids::$name, Column);
        as_expression!(ids::$name, Nullable<Column>);
        as_expression!(&ids::$name, Nullable<Column>);

        impl ToSql<Column, Pg> for ids::$name {
            fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Pg>) -> serialize::Result {
                ToSql::<Column, Pg>::to_sql(&Uuid::from(*self), &mut out.reborrow())
            }
        }

        impl ToSql<Nullable<Column>, Pg> for ids::$name {
            fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Pg>) -> serialize::Result {
                ToSql::<Column, Pg>::to_sql(self, out)
            }
        }

        impl FromSql<Column, Pg> for ids::$name {
            fn from_sql(value: PgValue<'_>) -> deserialize::Result<Self> {
                <Uuid as FromSql<Column, Pg>>::from_sql(value).map(Self::from)
            }
        }

        impl Queryable<Column, Pg> for ids::$name {
            type Row = Self;

            fn build(id: Self) -> deserialize::Result<Self> {
                Ok(id)
            }
        }
    )+};
}

with_id_types!(as_columns);
