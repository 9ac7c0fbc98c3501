use bevy::tasks::block_on;

use super::{Bare, FRAME};
use crate::{
    ai::{Name, ur::Mind},
    archive::Controller,
    game::{
        Intent, Screen,
        ga::{Control, Plan, Run, Simulation, Status},
    },
    lab::evolve::{Ending, Generation, Method, Recipe, Settings},
    rules::ur::{RuleSet, Side},
};

fn plan(method: Method, generations: Option<u64>) -> Plan {
    let settings = Settings { population: 9, generations, measure_games: 20, ..method.preset() };
    Plan { rules: RuleSet::Blitz.standard(), settings, seed: Some(4) }
}

fn headless(Plan { rules, settings, seed }: Plan, generations: usize) -> Vec<Generation> {
    let mut run = Recipe::new(rules, settings, seed.unwrap()).start().unwrap();
    (0..generations).map(|_| block_on(run.step())).collect()
}

impl Bare {
    fn simulating(plan: Plan) -> Self {
        let mut game = Self::new();
        game.send(Intent::OpenSimulation);
        game.until(|game| game.screen() == Screen::Simulation);
        game.send(Control::Plan(plan));
        game
    }

    fn run(&self) -> &Run {
        self.get::<Simulation>().run.as_ref().unwrap()
    }

    fn bred(&self) -> usize {
        self.run().history.all().len()
    }
}

#[test]
fn a_run_is_the_headless_one_however_it_is_paused_and_stepped() {
    for method in Method::ALL {
        let plan = plan(method, Some(40));
        let mut game = Bare::simulating(plan);
        for steps in 1..=3 {
            game.send(Control::Step);
            game.rest();
            assert_eq!((game.bred(), game.run().status), (steps, Status::Paused));
        }
        game.send(Control::Speed(Some(20.0)));
        game.send(Control::Start);
        game.until(|game| game.bred() > 5);
        game.send(Control::Pause);
        game.rest();
        game.send(Control::Speed(None));
        game.send(Control::Start);
        game.until(|game| game.run().is_over());
        assert_eq!(game.run().status, Status::Ended(Ending::Generations));
        assert_eq!(game.run().history.all(), headless(plan, 40));
    }
}

#[test]
fn a_speed_of_one_breeds_a_generation_a_second() {
    let mut game = Bare::simulating(plan(Method::Paired, None));
    game.send(Control::Speed(Some(1.0)));
    game.send(Control::Start);
    for second in 1..=4 {
        // Time stands still while the generation that is due is bred.
        game.app
            .insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(Default::default()));
        game.until(|game| game.bred() >= second);
        game.frames(20);
        assert_eq!(game.bred(), second);
        game.app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(FRAME * 101 / 100));
        game.frames(10);
    }
}

#[test]
fn an_uncapped_run_does_not_wait_for_frames() {
    let mut game = Bare::simulating(plan(Method::Paired, Some(30)));
    game.send(Control::Start);
    let mut frames = 0;
    while !game.run().is_over() {
        std::thread::sleep(std::time::Duration::from_millis(1) * (1 << frames));
        game.frames(1);
        frames += 1;
        assert!(frames < 17, "30 generations have taken {frames} frames");
    }
    assert_eq!(game.bred(), 30);
}

#[test]
fn an_endless_run_ends_by_stop_and_rests_while_its_screen_is_left() {
    let mut game = Bare::simulating(plan(Method::Paired, None));
    game.send(Control::Start);
    game.until(|game| game.bred() > 2);
    game.send(Intent::LeaveSimulation);
    game.rest();
    assert_eq!((game.screen(), game.run().status), (Screen::Menu, Status::Paused));

    game.send(Control::Stop);
    assert_eq!(game.run().status, Status::Stopped);
    game.send(Control::Step);
    game.rest();
    assert_eq!(game.bred(), 1);
}

#[test]
fn the_champion_that_is_shown_is_the_one_saved_and_played() {
    let plan = plan(Method::Paired, Some(6));
    let mut game = Bare::simulating(plan);
    game.send(Control::Start);
    game.until(|game| game.run().is_over());
    game.send(Control::LookBack(Some(2)));
    game.rest();
    assert_eq!(game.run().shown_strength().unwrap().games, 20_000);
    let expected = Mind::Genome(headless(plan, 2)[1].champion.genome.clone());

    let name: Name = "Little Bull".parse().unwrap();
    game.send(Control::Save(name.clone()));
    game.rest();
    assert_eq!(game.own_agents(), ["little-bull"]);
    assert_eq!(game.controller("little-bull").mind(), Some(&expected));

    game.send(Control::Challenge(name));
    game.until(|game| game.screen() == Screen::Playing);
    let players = game.table().players();
    assert_eq!(players.of(Side::Light), &Controller::Person);
    assert_eq!(players.of(Side::Dark).mind(), Some(&expected));
    assert_eq!((players.title(Side::Dark), game.table().rules()), ("Little Bull", plan.rules));
}
