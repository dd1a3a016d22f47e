//! The memory limit. Each block that QuickJS allocates is counted for the [`Owner`] that was running, so that the script
//! that is stopped is the one that holds the memory.
//!
//! The limit is soft: passing it asks for a garbage collection, and only what survives that is held against anyone. An
//! allocation fails only when it is far past the limit.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rquickjs::allocator::{Allocator, RustAllocator};

use super::Interrupts;
use crate::owner::{Owner, Role};

pub(crate) struct Heap {
    /// The owner of the code that is running.
    pub running: RefCell<Rc<Owner>>,
    interrupts: Arc<Interrupts>,
    limit: Cell<usize>,
    /// The limit, raised by what stopped scripts have left in their modules' variables.
    ceiling: Cell<usize>,
    /// The size at which garbage is next collected, to compare the rest with the ceiling.
    threshold: Cell<usize>,
    size: Cell<usize>,
    /// Whether the heap was still over the ceiling after the last garbage collection.
    is_full: Cell<bool>,
    /// Whether an allocation has failed in this call.
    pub allocation_failed: Cell<bool>,
    /// Set while a script is being interrupted. QuickJS needs memory for the error that no script can catch.
    pub is_unlimited: Cell<bool>,
}

impl Heap {
    pub fn new(limit: usize, host: Rc<Owner>, interrupts: Arc<Interrupts>) -> Self {
        Self {
            running: RefCell::new(host),
            interrupts,
            limit: Cell::new(limit),
            ceiling: Cell::new(limit),
            threshold: Cell::new(limit),
            size: Cell::new(0),
            is_full: Cell::new(false),
            allocation_failed: Cell::new(false),
            is_unlimited: Cell::new(false),
        }
    }

    pub fn size(&self) -> usize {
        self.size.get()
    }

    pub fn limit(&self) -> usize {
        self.limit.get()
    }

    pub fn set_limit(&self, limit: usize) {
        self.limit.set(limit);
        self.make_room();
    }

    /// Raises the ceiling, so that other scripts can go on beside what a stopped script's module still holds.
    pub fn make_room(&self) {
        let limit = self.limit.get();
        self.ceiling.set(self.size.get().saturating_add(limit / 4).clamp(limit, limit.saturating_mul(2)));
        self.after_collection();
        self.is_full.set(false);
    }

    #[inline]
    pub fn needs_collection(&self) -> bool {
        self.size.get() > self.threshold.get()
    }

    pub fn after_collection(&self) {
        self.is_full.set(self.size.get() > self.ceiling.get());
        // With a step between them, a heap that is nearly full is not collected at every allocation.
        self.threshold.set(self.ceiling.get().max(self.size.get().saturating_add(self.limit.get() / 8)));
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.is_full.get()
    }

    fn can_allocate(&self, bytes: usize) -> bool {
        if self.size.get().saturating_add(bytes) <= self.threshold.get() || self.is_unlimited.get() {
            return true;
        }
        self.interrupts.request();
        let (owner, limit) = (self.running.borrow(), self.limit.get());
        let fits_owner = owner.heap_size.get().saturating_add(bytes) <= limit.saturating_add(limit / 4);
        let fits_heap = self.size.get().saturating_add(bytes) <= self.ceiling.get().saturating_add(limit);
        let fits = (fits_owner || owner.role == Role::Host) && fits_heap;
        self.allocation_failed.update(|allocation_failed| allocation_failed || !fits);
        fits
    }

    fn count(&self, owner: &Owner, change: impl Fn(usize) -> usize) {
        self.size.update(&change);
        owner.heap_size.update(&change);
        owner.file.heap_size.update(&change);
    }
}

/// Rust's allocator, with the owner of each block in a header. QuickJS cuts its small objects out of blocks of 4 KB.
pub(crate) struct OwnedAllocator(pub Rc<Heap>);

/// The size of the header that holds a block's owner. It keeps the alignment of [`RustAllocator`]'s blocks.
const HEADER_SIZE: usize = 8;
const _: () = assert!(size_of::<Rc<Owner>>() <= HEADER_SIZE);

#[expect(unsafe_code, reason = "an allocator deals in raw memory")]
impl OwnedAllocator {
    /// Gives a block to the running owner, and returns the part after its header.
    ///
    /// # Safety
    /// `block` must be null, or come from [`RustAllocator`] with room for a header that it does not have yet.
    unsafe fn claim(&self, block: *mut u8) -> *mut u8 {
        if block.is_null() {
            return block;
        }
        let owner = Rc::clone(&self.0.running.borrow());
        // SAFETY: the caller vouches for the block.
        unsafe {
            let bytes = RustAllocator::usable_size(block);
            self.0.count(&owner, |size| size + bytes);
            block.cast::<Rc<Owner>>().write(owner);
            block.add(HEADER_SIZE)
        }
    }

    /// Takes a block from its owner, and returns its start.
    ///
    /// # Safety
    /// `contents` must come from [`claim`](Self::claim), and not have been released since.
    unsafe fn release(&self, contents: *mut u8) -> *mut u8 {
        // SAFETY: `claim` wrote the header that is just before `contents`.
        unsafe {
            let block = contents.sub(HEADER_SIZE);
            let bytes = RustAllocator::usable_size(block);
            self.0.count(&block.cast::<Rc<Owner>>().read(), |size| size - bytes);
            block
        }
    }
}

// SAFETY: each block is `RustAllocator`'s, is longer by the header than was asked, and is as aligned after the header.
#[expect(unsafe_code, reason = "an allocator deals in raw memory")]
unsafe impl Allocator for OwnedAllocator {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        match size.checked_add(HEADER_SIZE).filter(|size| self.0.can_allocate(*size)) {
            // SAFETY: the block is new, and has room for the header.
            Some(size) => unsafe { self.claim(RustAllocator.alloc(size)) },
            None => std::ptr::null_mut(),
        }
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        match count.saturating_mul(size).checked_add(HEADER_SIZE).filter(|size| self.0.can_allocate(*size)) {
            // SAFETY: the block is new, and has room for the header.
            Some(size) => unsafe { self.claim(RustAllocator.calloc(1, size)) },
            None => std::ptr::null_mut(),
        }
    }

    unsafe fn dealloc(&mut self, contents: *mut u8) {
        // SAFETY: QuickJS frees only what this allocator gave it, once.
        unsafe { RustAllocator.dealloc(self.release(contents)) }
    }

    unsafe fn realloc(&mut self, contents: *mut u8, new_size: usize) -> *mut u8 {
        if contents.is_null() {
            return self.alloc(new_size);
        }
        // SAFETY: QuickJS resizes only what this allocator gave it. If that fails, the old block is still whole, and is claimed again.
        unsafe {
            let growth = new_size.saturating_sub(Self::usable_size(contents));
            let Some(size) = new_size.checked_add(HEADER_SIZE).filter(|_| growth == 0 || self.0.can_allocate(growth))
            else {
                return std::ptr::null_mut();
            };
            let old = self.release(contents);
            let new = RustAllocator.realloc(old, size);
            if new.is_null() {
                self.claim(old);
            }
            self.claim(new)
        }
    }

    unsafe fn usable_size(contents: *mut u8) -> usize {
        // SAFETY: QuickJS asks only about what this allocator gave it.
        unsafe { RustAllocator::usable_size(contents.sub(HEADER_SIZE)) - HEADER_SIZE }
    }
}
