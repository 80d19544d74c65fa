//! Hashing and checking passwords. Both are slow on purpose, so a server does them off the game's thread.

use argon2::password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash};
use argon2::{Argon2, Params};
use runehold_game::Secret;
use runehold_world::Password;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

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

    /// Whether it matches, and if so, a hash to replace one of an older scheme. Each is compared in
    /// constant time.
    pub fn verify(&self, password: &Secret, stored: &Password) -> (bool, Option<Password>) {
        let typed = password.0.as_bytes();
        match stored {
            Password::Argon2(hash) => {
                (PasswordHash::new(hash).is_ok_and(|hash| self.0.verify_password(typed, &hash).is_ok()), None)
            }
            // DES reads only eight characters; from now on they all count.
            Password::Des(hash) if pwhash::unix_crypt::verify(typed, hash) => (true, Some(self.hash(password))),
            Password::Sha256(hash)
                if format!("{:x}", Sha256::digest(typed)).as_bytes().ct_eq(hash.as_bytes()).into() =>
            {
                (true, Some(self.hash(password)))
            }
            Password::Crypt(hash) if pwhash::unix::verify(typed, hash) => (true, Some(self.hash(password))),
            Password::Des(_) | Password::Sha256(_) | Password::Crypt(_) | Password::Unset => (false, None),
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
    fn a_forks_hash_opens_to_its_password_and_never_to_itself() {
        let digest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        let salted = "$5$saltstring$5B8vYYiY.CVt1RlTTf8KbXBH3hsxY/GNooZaBBGWEc5";
        for (typed, hash, stored) in
            [("abc", digest, Password::Sha256(digest.into())), ("Hello world!", salted, Password::Crypt(salted.into()))]
        {
            assert_eq!([verify(hash, &stored), verify("", &stored)], [(false, None), (false, None)]);
            let (true, Some(upgraded)) = verify(typed, &stored) else { panic!("{typed} was refused") };
            assert_eq!([verify(typed, &upgraded), verify(hash, &upgraded)], [(true, None), (false, None)]);
        }
    }

    #[test]
    fn a_damaged_hash_opens_nothing() {
        for text in ["", "x", "é", "aé", "!!!!!!!!!!!!!"] {
            for stored in [Password::Des, Password::Argon2, Password::Sha256, Password::Crypt]
                .map(|scheme| scheme(text.into()))
                .into_iter()
                .chain([Password::Unset])
            {
                assert_eq!(verify(text, &stored), (false, None));
            }
        }
    }
}
