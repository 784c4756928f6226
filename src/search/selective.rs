//! How much less than everything to search. Matches chose these numbers: see docs/engine.md.

use super::Score;

/// From this depth, a position that the hash table has never seen is searched a ply less.
pub(super) const UNSEEN_DEPTH: i32 = 4;
/// Up to this depth, an evaluation far above the window is believed.
pub(super) const STANDING_DEPTH: i32 = 5;
/// Up to this depth, only sacrifices are tried from an evaluation far below the window.
pub(super) const FUTILE_DEPTH: i32 = 2;
/// From this depth, a search of half the depth that ends far above the window is believed.
pub(super) const PROBE_DEPTH: i32 = 4;

/// Where a position is expected to end up, before its moves are tried.
pub(super) enum Forecast {
    /// At this score or more, which is above the window.
    Above(Score),
    /// Below the window, at this score or less, unless a sacrifice works.
    Below(Score),
    Unclear,
}

/// How far an evaluation may fall within `depth`. It is further if the opponent threatens to capture.
#[inline(always)]
pub(super) fn fall(depth: i32, threatened: bool) -> Score {
    11 + 14 * depth + 30 * Score::from(threatened)
}

/// How far an evaluation may rise within `depth` without a sacrifice.
#[inline(always)]
pub(super) fn rise(depth: i32) -> Score {
    10 + 30 * depth
}

/// How far a search of `depth` may end below one of half that.
#[inline(always)]
pub(super) fn probe_margin(depth: i32) -> Score {
    12 + 4 * depth
}

/// The plies taken from the first search of a step, after `tried` others have failed.
#[inline(always)]
pub(super) fn reduction(depth: i32, tried: usize, open_window: bool) -> i32 {
    /// Natural logarithms, in sixteenths.
    const LOG: [u8; 24] =
        [0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49, 50];
    let log = |number: usize| i32::from(LOG[number.min(LOG.len() - 1)]);
    if depth < 2 || tried < 2 + usize::from(open_window) {
        return 0;
    }
    (log(depth as usize) * log(tried + 1) + if open_window { 0 } else { 200 }) / 400
}
