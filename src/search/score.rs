//! Scores, for the side to move.
//!
//! An evaluation stays within `±EVAL`. Above it lie wins that the draw counts may yet take away, and above those the
//! wins that they cannot. Both kinds fall by one for each ply to the end of the game.

/// Hundredths of a man, or a win or loss at some distance.
pub type Score = i32;

pub(super) const DRAW: Score = 0;
pub(super) const EVAL: Score = 10_000;
const LIKELY_WIN: Score = 20_000;
const WIN: Score = 30_000;
pub(super) const INFINITE: Score = WIN + 1;
const FURTHEST: Score = 2000;

pub(super) const fn win_in(plies: usize) -> Score {
    WIN - plies as Score
}

pub(super) const fn likely_win_in(plies: usize) -> Score {
    LIKELY_WIN - plies as Score
}

/// Whether the score is a win or a loss, certain or likely.
#[inline(always)]
pub(super) const fn is_decisive(score: Score) -> bool {
    score.abs() > EVAL
}

/// The plies to a certain win, or minus the plies to a certain loss.
#[inline(always)]
pub(super) const fn distance(score: Score) -> Option<i32> {
    if score.abs() > WIN - FURTHEST { Some((WIN - score.abs()) * score.signum()) } else { None }
}

/// The score as seen from `plies` earlier in the game (later, if negative), by the same player.
#[inline(always)]
pub(super) const fn seen_earlier(score: Score, plies: i32) -> Score {
    if is_decisive(score) { score - plies * score.signum() } else { score }
}
