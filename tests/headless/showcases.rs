//! Colours by crowd, races, and the sandbox's brush.

use braincell::brain::Brain;
use braincell::draw::far::{Colouring, FarView};
use braincell::draw::suits::{Suit, Suits};
use braincell::draw::{palette, race};
use braincell::grid::Tile;
use braincell::level::{Draft, Terrain};
use braincell::sim::{Action, Refusal, Simulation, UnitId};

use crate::support::{draft, finish, root, start};

fn showcase(name: &str) -> Draft {
    let path = root().join(format!("levels/showcase/{name}.ron"));
    draft(&std::fs::read_to_string(path).unwrap())
}

/// One runner to a lane, with its brain and the column that it starts in.
fn lanes(runners: &[(Brain, u8)]) -> Draft {
    let map = ["......E", "#######"].repeat(runners.len());
    let crowds = runners.iter().zip((0..).step_by(2)).map(|((brain, x), y)| {
        format!("(count: 1, from: (({x}, {y}), ({x}, {y})), brain: {brain})")
    });
    let crowds = crowds.collect::<Vec<_>>().join(",");
    draft(&format!("Level(map: {map:?}, crowds: [{crowds}])"))
}

fn suits(sim: &Simulation) -> Vec<Suit> {
    let ids = sim.prisoner_ids().chain(sim.guard_ids());
    ids.map(|id| Suits::of(sim.level()).worn_by(id)).collect()
}

#[test]
fn crowds_with_one_brain_get_a_colour_each() {
    let sim = start(&draft(
        r#"Level(map: ["P......E"], brain: Bfs, guards: [(at: (6, 0), sight: 0)],
            crowds: [(count: 2, from: ((1, 0), (2, 0))), (count: 1, from: ((3, 0), (3, 0)))])"#,
    ));
    let [first, second] = [0, 1].map(Suit::Crowd);
    assert_eq!(
        suits(&sim),
        [Suit::Brain(Brain::Bfs), first, first, second, Suit::Guard]
    );
}

#[test]
fn a_lone_crowd_and_crowds_with_different_brains_wear_their_brains() {
    for brains in [&[Brain::Scan][..], &[Brain::Scan, Brain::Dfs]] {
        let runners: Vec<_> = brains.iter().map(|&brain| (brain, 0)).collect();
        let expected: Vec<_> = brains.iter().copied().map(Suit::Brain).collect();
        assert_eq!(suits(&start(&lanes(&runners))), expected);
    }
}

#[test]
fn each_stream_of_the_crossing_has_its_colour_from_afar() {
    let sim = start(&showcase("crossing"));
    let mut far = FarView::of_terrain(sim.terrain(), sim.level().size().area(), 0);
    far.paint_units(&sim, Colouring::Suit, false);
    assert_eq!(sim.level().crowds.len(), 4);
    for (crowd, colour) in sim.level().crowds.iter().zip(palette::CROWDS) {
        for spawn in &sim.level().prisoners[crowd.prisoners.clone()] {
            let is_shade = |shade| colour.mixed(palette::INK, shade) == far.texels[spawn.at];
            assert!((0..128).any(is_shade), "{}", spawn.at);
        }
    }
}

#[test]
fn a_race_is_won_by_the_first_crowd_out_and_can_be_tied() {
    let mut sim = start(&lanes(&[
        (Brain::Scan, 0),
        (Brain::Dfs, 5),
        (Brain::Bfs, 5),
    ]));
    assert_eq!(race::verdict(&race::standings(&sim)), None);
    sim.run_until(100);
    let standings = race::standings(&sim);
    let places = standings.iter().map(|it| (it.brain, it.place, it.score()));
    assert_eq!(
        places.skip(1).collect::<Vec<_>>(),
        [
            (Brain::Bfs, Some(1), "out at tick 1".to_owned()),
            (Brain::Scan, Some(3), "out at tick 6".to_owned())
        ]
    );
    assert_eq!(race::verdict(&standings).unwrap(), "Dfs and Bfs tie!");
}

#[test]
fn crowds_that_share_a_brain_are_no_race() {
    let level = lanes(&[(Brain::Scan, 0), (Brain::Bfs, 0), (Brain::Scan, 0)]);
    assert_eq!(race::standings(&finish(&level)), []);
}

#[test]
fn the_race_showcase_has_every_brain_and_a_winner() {
    let standings = race::standings(&finish(&showcase("race")));
    assert_eq!(standings.len(), 8);
    assert_eq!(standings[0].place, Some(1));
}

fn build(sim: &mut Simulation, tiles: &[Tile]) {
    let tiles = tiles.to_vec();
    sim.act(&Action::Build { tiles }).unwrap();
}

#[test]
fn a_wall_through_a_running_crowd_is_whole_at_once_and_after_a_rewind() {
    let mut sim = start(&showcase("sandbox"));
    let at = Tile::new(92, 26);
    sim.act(&Action::Goal { at }).unwrap();
    sim.run_until(40);
    let tiles: Vec<_> = (1..53).map(|y| Tile::new(66, y)).collect();
    assert!(tiles.iter().any(|&tile| sim.occupant(tile).is_some()));
    let before = sim.snapshot();
    let digests = [(); 2].map(|()| {
        sim.restore(&before);
        build(&mut sim, &tiles);
        assert!(tiles.iter().all(|&it| sim.terrain()[it] == Terrain::Wall));
        for id in sim.prisoner_ids() {
            let tile = sim.unit(id).unwrap().unit.tile;
            assert_eq!(sim.occupant(tile), Some(id));
            assert!(sim.terrain()[tile].is_ground());
        }
        sim.run_until(80);
        sim.digest()
    });
    assert_eq!(digests[0], digests[1]);
}

#[test]
fn the_brush_moves_nobody_through_a_wall_and_sets_nobody_going() {
    let mut sim = start(&draft(r#"Level(map: ["P#..P...E"], sandbox: true)"#));
    let units = vec![UnitId(1)];
    sim.act(&Action::Hold { units }).unwrap();
    build(&mut sim, &[0, 3, 4, 4].map(|x| Tile::new(x, 0)));
    sim.tick();
    assert_eq!([0, 1].map(|id| sim.tiles()(UnitId(id)).x), [0, 5]);
    assert!(!sim.terrain()[Tile::new(0, 0)].is_solid());
}

#[test]
fn the_eraser_lays_ground_on_walls_alone() {
    let mut sim = start(&draft(r#"Level(map: ["P:::E"], sandbox: true)"#));
    build(&mut sim, &[Tile::new(2, 0)]);
    let erase = |ground| Action::Erase {
        tiles: (0..9).map(|x| Tile::new(x, 0)).collect(),
        ground,
    };
    assert_eq!(sim.act(&erase('E')), Err(Refusal::NotGround('E')));
    sim.act(&erase(':')).unwrap();
    assert_eq!(sim.terrain(), &sim.level().terrain);
}
