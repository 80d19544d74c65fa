//! Who may log in, and with what power. Accounts stay in memory while their characters are away.

use crate::{Id, Rank};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub character: Id,
    pub name: String,
    pub password: Password,
    pub rank: Rank,
}

/// A password's hash. The scheme is recorded, never guessed, so a hash cannot be taken for the password itself.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Password {
    /// In the PHC string format.
    Argon2(String),
    /// From a ROM player file; replaced at the first login.
    Des(String),
    /// Nothing opens the account.
    Unset,
    /// A fork's unsalted digest, in small hexadecimal digits; replaced at the first login.
    Sha256(String),
    /// One of crypt's `$id$` forms; replaced at the first login.
    Crypt(String),
}

impl fmt::Debug for Password {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Password(..)")
    }
}
