//! How much memory the elements themselves hold.
