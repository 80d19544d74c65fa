use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use runehold_game::atlas::{Point, is_in_line, lay_out};
use std::collections::BTreeSet;

fn joined(rooms: usize, ways: impl IntoIterator<Item = (usize, Point, usize, bool)>) -> Vec<Vec<(Point, usize)>> {
    let mut exits = vec![Vec::new(); rooms];
    for (from, step, to, returns) in ways {
        exits[from].push((step, to));
        exits[to].extend(returns.then_some((step.map(|part| -part), from)));
    }
    exits
}

fn all_point_rightly(exits: &[Vec<(Point, usize)>]) -> bool {
    let points = lay_out(exits);
    exits.iter().zip(&points).all(|(ways, &from)| ways.iter().all(|&(step, to)| is_in_line(from, step, points[to])))
}

#[test]
fn a_loop_that_does_not_close_is_stretched() {
    let steps = [[1, 0, 0], [1, 0, 0], [1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, -1, 0]];
    assert!(all_point_rightly(&joined(
        6,
        steps.into_iter().enumerate().map(|(at, step)| (at, step, (at + 1) % 6, true))
    )));
}

fn any_step() -> impl Strategy<Value = Point> {
    (-1..=1, -1..=1, -3..=3).prop_map(|(x, y, z): (i32, i32, i32)| [x, y, z / 3])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, cases: 64, ..Default::default() })]

    #[test]
    fn any_exits_give_each_room_a_place_of_its_own(
        ways in prop::collection::vec((0..40usize, any_step(), 0..40usize, any::<bool>()), 0..160),
    ) {
        let exits = joined(40, ways);
        let points = lay_out(&exits);
        prop_assert_eq!(BTreeSet::from_iter(&points).len(), 40);
        prop_assert_eq!(points, lay_out(&exits));
    }

    #[test]
    fn streets_on_a_grid_keep_their_directions(is_paved in prop::collection::vec(prop::bool::weighted(0.7), 128)) {
        let east = (0..64).filter(|at| at % 8 < 7 && is_paved[*at]).map(|at| (at, [1, 0, 0], at + 1, true));
        let north = (0..56).filter(|at| is_paved[64 + at]).map(|at| (at, [0, 1, 0], at + 8, true));
        prop_assert!(all_point_rightly(&joined(64, east.chain(north))));
    }
}
