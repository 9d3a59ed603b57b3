//! Sharing between snapshots, for what rarely changes.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::any::Any;
use core::fmt;
use core::ops::Deref;
use core::panic::{RefUnwindSafe, UnwindSafe};

use once_cell::race::OnceBox;

/// A function of the record that holds it, computed on first use. It takes no part in equality.
pub(super) struct Derived<T>(OnceBox<T>);

impl<T> Derived<T> {
    #[inline(always)]
    pub fn get(&self) -> Option<&T> {
        self.0.get()
    }

    pub fn get_or_init(&self, compute: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(|| Box::new(compute()))
    }
}

impl<T> Default for Derived<T> {
    fn default() -> Self {
        Self(OnceBox::new())
    }
}

impl<T> Clone for Derived<T> {
    /// A record is cloned only to be changed, so the copy starts empty.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> PartialEq for Derived<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Derived<T> {}

impl<T> fmt::Debug for Derived<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// A [`Derived`] value whose type belongs to a module that is built on the state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attachment(Derived<Box<dyn Any + Send + Sync>>);

/// The value is complete before it is stored, and never changes.
impl UnwindSafe for Attachment {}
impl RefUnwindSafe for Attachment {}

impl Attachment {
    /// Every caller must ask for the same type.
    pub fn get_or_init<T: Any + Send + Sync>(&self, compute: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(|| Box::new(compute())).downcast_ref().expect("an attachment has one type")
    }
}

/// The checksum and the hash of the record that holds them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digests([Derived<[u8; 32]>; 2]);

impl Digests {
    pub fn get_or_init(&self, is_hash: bool, compute: &mut dyn FnMut() -> [u8; 32]) -> &[u8; 32] {
        self.0[usize::from(is_hash)].get_or_init(compute)
    }
}

/// A value that is copied on write and hashed once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shared<T: Eq>(Arc<Hashed<T>>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Hashed<T> {
    value: T,
    digests: Digests,
}

impl<T: Clone + Eq> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(Hashed { value, digests: Digests::default() }))
    }

    /// The value, unshared and with its digests forgotten.
    pub fn edit(&mut self) -> &mut T {
        let own = Arc::make_mut(&mut self.0);
        own.digests = Digests::default();
        &mut own.value
    }

    /// True only if the contents are equal. Holding a clone makes any edit move the value.
    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn digests(&self) -> &Digests {
        &self.0.digests
    }
}

impl<T: Eq> Deref for Shared<T> {
    type Target = T;
    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0.value
    }
}
