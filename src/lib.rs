//! Bulgarian draughts.
