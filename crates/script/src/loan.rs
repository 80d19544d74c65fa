//! Lends a borrow to the VM for the length of one call. This is the crate's only unsafe code.
//!
//! Scripts never hold a pointer: handles are ids, and each use asks the loan again. So whatever outlives a call, such
//! as a handle or a parked coroutine, meets the loan of the call that it is used in, or none.
//!
//! Why it is sound:
//! - A pointer is in the slot only while the `lend` or `lend_mut` that holds its borrow is on the stack. Each change
//!   of the slot is undone as its function returns or unwinds, and these nest, since Luau cannot yield across Rust.
//! - While `write` has the exclusive reference out, the slot gives nothing. A nested hook lends that reference anew.
//! - While `read` has a shared reference out, the slot gives only shared references.
//! - A reference cannot escape its closure, whose result does not depend on its lifetime.
#![allow(unsafe_code)]

use std::cell::Cell;

pub struct Loan<T>(Cell<Terms<T>>);

enum Terms<T> {
    Nothing,
    Shared(*const T),
    Exclusive(*mut T),
}

impl<T> Clone for Terms<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Terms<T> {}

impl<T> Default for Loan<T> {
    fn default() -> Self {
        Self(Cell::new(Terms::Nothing))
    }
}

impl<T> Loan<T> {
    fn under<R>(&self, terms: Terms<T>, work: impl FnOnce() -> R) -> R {
        struct Restore<'a, T>(&'a Loan<T>, Terms<T>);

        impl<T> Drop for Restore<'_, T> {
            fn drop(&mut self) {
                self.0.0.set(self.1);
            }
        }

        let _restore = Restore(self, self.0.replace(terms));
        work()
    }

    pub fn lend<R>(&self, value: &T, work: impl FnOnce() -> R) -> R {
        self.under(Terms::Shared(value), work)
    }

    pub fn lend_mut<R>(&self, value: &mut T, work: impl FnOnce() -> R) -> R {
        self.under(Terms::Exclusive(value), work)
    }

    pub fn is_lent(&self) -> bool {
        !matches!(self.0.get(), Terms::Nothing)
    }

    /// None if nothing is lent.
    pub fn read<R>(&self, work: impl FnOnce(&T) -> R) -> Option<R> {
        let pointer = match self.0.get() {
            Terms::Nothing => return None,
            Terms::Shared(pointer) => pointer,
            Terms::Exclusive(pointer) => pointer.cast_const(),
        };
        // SAFETY: the lender's borrow is live, and no exclusive reference can be taken until this returns.
        Some(self.under(Terms::Shared(pointer), || work(unsafe { &*pointer })))
    }

    /// None if nothing is lent, or only for reading.
    pub fn write<R>(&self, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        let Terms::Exclusive(pointer) = self.0.get() else { return None };
        // SAFETY: the lender's exclusive borrow is live, and no other reference is out or can be taken meanwhile.
        Some(self.under(Terms::Nothing, || work(unsafe { &mut *pointer })))
    }
}
