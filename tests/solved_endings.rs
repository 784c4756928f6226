//! The solver against figures that a separate, slow program computed.

use shashki::board::{Bitboard, Color, Piece, Position, Setup, Square};
use shashki::endgame::{Material, Prober, Value, prepare};
use shashki::notation::read_fen;

fn probe(position: &Position) -> Value {
    Prober::default().probe(position, &mut || true).unwrap()
}

/// Calls `visit` with every placement of `pieces`, in which equal pieces stand together.
fn place(pieces: &[Piece], setup: &Setup, above: Option<Square>, visit: &mut impl FnMut(Position)) {
    let [piece, rest @ ..] = pieces else {
        return setup.clone().finish(Color::White).into_iter().for_each(visit);
    };
    for square in Bitboard::BOARD.into_iter().filter(|&square| Some(square) > above) {
        let mut next = setup.clone();
        if next.put(square, *piece).is_ok() {
            place(rest, &next, (rest.first() == Some(piece)).then_some(square), visit);
        }
    }
}

#[test]
fn every_ending_has_the_known_results_even_if_solved_in_many_short_turns() {
    let mut turns = 0;
    while !prepare(&mut || false) {
        turns += 1;
    }
    assert!(turns > 100);

    let rows: Vec<Vec<&str>> =
        include_str!("data/solved_endings.tsv").lines().map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), Material::up_to(4).len());
    for row in rows {
        let longest_win = read_fen(row[5]).unwrap();
        let material = Material::of(&longest_win);
        assert_eq!(material.to_string(), row[0]);
        assert_eq!(probe(&longest_win), Value::ends_in(row[4].parse().unwrap()), "{material}");

        let mut pieces: Vec<_> = longest_win.occupied().into_iter().filter_map(|at| longest_win.piece_at(at)).collect();
        pieces.sort_by_key(|piece| (piece.color as u8, piece.king));
        let mut figures = [0u32; 4];
        place(&pieces, &Setup::default(), None, &mut |position| match probe(&position) {
            Value::DRAW => figures[1] += 1,
            value if value.is_loss() => figures[2] += 1,
            value => {
                figures[0] += 1;
                figures[3] = figures[3].max(value.plies().unwrap().into());
            }
        });
        assert_eq!(figures.map(|figure| figure.to_string()), row[1..5], "{material}");
    }
}
