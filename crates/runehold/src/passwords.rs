//! Hashing and checking passwords. Both are slow on purpose, so a server does them off the game's thread.

use argon2::password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash};
use argon2::{Argon2, Params};
use runehold_game::Secret;
use runehold_world::Password;

/// Argon2id, at its recommended cost.
#[derive(Clone, Default)]
pub struct Hasher(Argon2<'static>);

impl Hasher {
    /// As cheap as Argon2 can be, for a game that lives only in memory.
    pub fn cheap() -> Self {
        let least = Params::new(Params::MIN_M_COST, Params::MIN_T_COST, Params::MIN_P_COST, None);
        Self(least.expect("the least costs are valid").into())
    }

    pub fn hash(&self, password: &Secret) -> Password {
        let hash = self.0.hash_password(password.0.as_bytes()).expect("the system gives random bytes for a salt");
        Password::Argon2(hash.to_string())
    }

    /// Whether it matches, and if so, a hash to replace one of an older scheme. Both libraries compare in
    /// constant time.
    pub fn verify(&self, password: &Secret, stored: &Password) -> (bool, Option<Password>) {
        let typed = password.0.as_bytes();
        match stored {
            Password::Argon2(hash) => {
                (PasswordHash::new(hash).is_ok_and(|hash| self.0.verify_password(typed, &hash).is_ok()), None)
            }
            // DES reads only eight characters; from now on they all count.
            Password::Des(hash) if pwhash::unix_crypt::verify(typed, hash) => (true, Some(self.hash(password))),
            Password::Des(_) | Password::Unset => (false, None),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verify(typed: &str, stored: &Password) -> (bool, Option<Password>) {
        Hasher::cheap().verify(&Secret(typed.into()), stored)
    }

    #[test]
    fn a_des_hash_is_replaced_by_one_of_the_whole_password() {
        let des = Password::Des("WrMhsWSsqeQ7E".into());
        assert_eq!(verify("WrMhsWSsqeQ7E", &des), (false, None));
        let (true, Some(upgraded)) = verify("heron-at-dusk", &des) else { panic!("the password was refused") };
        assert_eq!(verify("heron-at-dusk", &upgraded), (true, None));
        assert_eq!(verify("heron-at", &upgraded), (false, None));
    }

    #[test]
    fn a_damaged_hash_opens_nothing() {
        for text in ["", "x", "é", "aé", "!!!!!!!!!!!!!"] {
            for stored in [Password::Des(text.into()), Password::Argon2(text.into()), Password::Unset] {
                assert_eq!(verify(text, &stored), (false, None));
            }
        }
    }
}
