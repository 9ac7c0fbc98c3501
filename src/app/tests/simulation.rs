use bevy::tasks::block_on;

use super::{Bare, FRAME};
use crate::{
    agents::{AgentFile, GenomeKind, Name},
    app::{
        ga::{
            Control, Plan, Run, Simulation, Speed, Status, adoption, editor,
            exhibition::Exhibition, saved_runs, tournament,
        },
        intent::Intent,
        solutions::Solutions,
        states::Screen,
    },
    games::{
        Rules,
        ur::{RuleSet, agents::UrSpecies},
    },
    lab::{
        evolve::{Ending, Generation, Method, State, parts::CrossoverMode},
        profile::{Effort, Subject},
        runs::{RunConfig, find_runs},
    },
    rules::chance::Seed,
    testing::ur_agent,
};

fn plan(method: &str, generations: Option<u64>) -> Plan {
    let method = Method {
        population: 9,
        generations,
        measure_games: 20,
        steps: 5,
        ..Method::preset(method).unwrap().clone()
    };
    Plan {
        config: RunConfig::new(RuleSet::Blitz.standard().with_counters(3).unwrap(), method, 4),
        is_seed_fixed: true,
    }
}

fn headless(plan: &Plan, generations: usize) -> Vec<Generation> {
    let mut run = plan.config.start(&[], State::default()).unwrap();
    std::iter::repeat_with(|| block_on(run.advance())).flatten().take(generations).collect()
}

impl Bare {
    fn simulating(plan: &Plan) -> Self {
        let mut game = Self::new();
        game.send(Intent::OpenSimulation);
        game.until(|game| game.screen() == Screen::Simulation);
        game.send(Control::Plan(Box::new(plan.clone())));
        game.send(Control::Speed(Speed::Uncapped));
        game
    }

    fn run(&self) -> &Run {
        self.get::<Simulation>().run.as_ref().unwrap()
    }

    fn finish_a_run(&mut self) {
        self.send(Control::Start);
        self.until(|game| game.run().is_over());
        self.rest();
    }

    fn bred(&self) -> usize {
        self.run().history.all().len()
    }
}

#[test]
fn a_run_is_the_headless_one_however_it_is_paused_and_stepped() {
    for method in ["round-robin", "paired", "two-seat"] {
        let plan = plan(method, Some(40));
        let mut game = Bare::simulating(&plan);
        for steps in 1..=3 {
            game.send(Control::Step);
            game.rest();
            assert_eq!((game.bred(), game.run().status), (steps, Status::Paused));
        }
        game.send(Control::Speed(Speed::Capped(20.0)));
        game.send(Control::Start);
        game.until(|game| game.bred() > 5);
        game.send(Control::Pause);
        game.rest();
        game.send(Control::Speed(Speed::Uncapped));
        game.send(Control::Start);
        game.until(|game| game.run().is_over());
        assert_eq!(game.run().status, Status::Ended(Ending::Generations));
        assert_eq!(game.run().history.all(), headless(&plan, 40));
    }
}

#[test]
fn a_speed_of_one_breeds_a_generation_a_second() {
    let mut game = Bare::simulating(&plan("paired", None));
    game.send(Control::Speed(Speed::Capped(1.0)));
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
    let mut game = Bare::simulating(&plan("paired", Some(30)));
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
    let mut game = Bare::simulating(&plan("paired", None));
    game.send(Control::Start);
    game.until(|game| game.bred() > 2);
    game.ask(Intent::LeaveSimulation);
    assert_eq!((game.screen(), game.run().status), (Screen::Menu, Status::Paused));

    game.send(Control::Stop);
    assert_eq!(game.run().status, Status::Stopped);
    game.send(Control::Step);
    game.rest();
    assert_eq!(game.bred(), 1);
}

#[test]
fn the_champion_that_is_shown_is_the_one_measured_saved_and_played() {
    let plan = plan("paired", Some(6));
    let mut game = Bare::simulating(&plan);
    game.finish_a_run();
    game.send(Control::LookBack(Some(2)));
    game.rest();
    assert_eq!(game.run().curve.up_to(2).unwrap().0, 2);
    let expected =
        GenomeKind::from(UrSpecies::Classic).mind(&headless(&plan, 2)[1].champion.genomes);

    let mut file = Box::new(game.run().config.champion(game.run().offered().unwrap()));
    file.name = "Little Bull".parse::<Name>().unwrap();
    game.send(Control::Adopt(adoption::Request::Save(file.clone())));
    game.rest();
    assert_eq!(game.own_agents(), ["little-bull"]);
    assert_eq!(game.player("little-bull").mind(), Some(&expected));

    game.send(Control::Adopt(adoption::Request::Play(file, plan.config.rules)));
    game.until(|game| game.screen() == Screen::Playing);
    let current = game.current();
    assert!(current.game.players[0].is_person());
    assert_eq!(current.game.players[1].mind(), Some(&expected));
    assert_eq!((current.title(1), current.rules()), ("Little Bull", plan.config.rules));
    assert_eq!(game.own_agents(), ["little-bull"]);
}

#[test]
fn the_runs_best_is_offered_and_is_still_the_opponent_after_a_relaunch() {
    let plan = Plan {
        config: RunConfig::new(Rules::default(), plan("paired", Some(25)).config.method, 4),
        is_seed_fixed: true,
    };
    let mut game = Bare::simulating(&plan);
    game.finish_a_run();
    let run = game.run();
    let [best, last] = [run.offered(), run.latest()].map(|of| run.config.champion(of.unwrap()));
    let rating = |file: &AgentFile| {
        let subject = Subject::new(plan.config.rules, file.mind.clone());
        block_on(subject.rating(Seed(77), Effort::Close)).unwrap().points
    };
    assert!(rating(&best) > rating(&last) + 20.0);
    let kept = &game.get::<saved_runs::SavedRuns>().listing.runs[0];
    assert_eq!(kept.best.as_ref().unwrap().0, best.mind);
    game.send(Control::Adopt(adoption::Request::Play(best.clone().into(), plan.config.rules)));
    game.until(|game| game.screen() == Screen::Playing);
    let mut game = game.relaunch();
    game.ask(Intent::NewGame);
    assert_eq!(game.current().game.players[1].mind(), Some(&best.mind));
}

#[test]
fn a_map_fills_as_it_is_bred_and_is_whole_when_its_run_is_opened_again() {
    let mut plan = plan("styles-small", Some(4));
    plan.config.method.games = 8;
    let mut game = Bare::simulating(&plan);
    game.send(Control::Step);
    game.rest();
    let first = game.run().map.clone().unwrap();
    game.finish_a_run();
    let (last, folder) = (game.run().map.clone(), game.run().folder.clone().unwrap());
    assert!(last.as_ref().unwrap().elites.len() > first.elites.len());
    assert_eq!(game.run().population.len(), 9);
    game.send(Control::Open(folder, plan.config.into(), None));
    game.rest();
    assert_eq!(game.run().map, last);
}

#[test]
fn a_run_goes_on_after_the_window_was_closed_as_if_it_never_had_been() {
    let plan = plan("cma", Some(12));
    let mut game = Bare::simulating(&plan);
    (0..4).for_each(|_| game.send(Control::Step));
    let mut game = game.relaunch();
    game.ask(Intent::OpenSimulation);
    let kept = &game.get::<saved_runs::SavedRuns>().listing.runs[0];
    assert_eq!((kept.generations, &kept.config), (4, &plan.config));
    let open = |generations| {
        Control::Open(
            find_runs(&game.folder().runs()).remove(0),
            Box::new(plan.config.clone()),
            generations,
        )
    };
    let (open, go_further) = (open(None), open(Some(20)));
    game.send(open);
    game.rest();
    assert_eq!((game.bred(), game.run().status), (4, Status::Paused));
    game.finish_a_run();
    game.send(go_further);
    game.until(|game| game.run().is_over());
    assert_eq!((game.bred(), game.run().latest()), (20, headless(&plan, 20).last()));
    assert_eq!(game.problems(), [""; 0]);
}

#[test]
fn a_run_that_cannot_be_kept_says_so_and_goes_on_and_one_that_cannot_start_says_why() {
    let mut game = Bare::simulating(&plan("paired", Some(3)));
    std::fs::create_dir_all(game.folder().root()).unwrap();
    std::fs::write(game.folder().runs(), "in the way").unwrap();
    game.finish_a_run();
    assert_eq!(game.bred(), 3);
    game.send(Control::Plan(Box::new(plan("grid", Some(1)))));
    game.send(Control::Start);
    game.until(|game| game.get::<Simulation>().run.is_none());
    game.rest();
    assert!(
        matches!(game.problems()[..], [first, second] if first.contains("not being kept") && second.contains("too large"))
    );
}

#[test]
fn a_run_and_those_laid_over_it_are_rated_alike_and_a_report_uses_the_table() {
    let plan = plan("cma", Some(6));
    let mut game = Bare::simulating(&plan);
    game.finish_a_run();
    let (first, bred) = (game.run().folder.clone().unwrap(), game.run().history.all().to_vec());

    game.send(Intent::OfferSolve(plan.config.rules.ur().unwrap()));
    game.send(Intent::AnswerSolve(true));
    game.until(|game| game.get::<Solutions>().of(plan.config.rules).is_some());
    game.finish_a_run();
    game.send(Control::SavedRuns(saved_runs::Request::Overlay(first.clone(), true)));
    game.rest();
    assert_eq!(game.run().history.all(), bred);
    let overlaid: Vec<_> = game.get::<saved_runs::SavedRuns>().overlays[0].curve.points().collect();
    assert_eq!((overlaid.len(), overlaid), (6, game.run().curve.points().collect()));

    let page = game.folder().root().join("report.html");
    game.send(Control::SavedRuns(saved_runs::Request::Report(page.clone())));
    game.rest();
    assert!(std::fs::read_to_string(page).unwrap().contains("Wins against perfect play"));
    game.send(Control::SavedRuns(saved_runs::Request::Delete(first.clone())));
    game.rest();
    assert!(!first.exists() && game.get::<saved_runs::SavedRuns>().listing.runs.len() == 1);
}

#[test]
fn the_two_best_play_whole_games_only_while_they_are_watched() {
    let mut game = Bare::simulating(&plan("two-seat", Some(1)));
    game.finish_a_run();
    let rolls = |game: &Bare| game.get::<Exhibition>().session.plays().len();
    let before = rolls(&game);
    game.frames(20);
    assert_eq!(rolls(&game), before);
    game.send(Control::Watch(true));
    game.until(|game| game.get::<Exhibition>().wins.iter().sum::<u32>() == 2);
}

#[test]
fn the_editors_cross_mixes_its_genes_and_can_be_undone() {
    let mut game = Bare::simulating(&plan("paired", None));
    let draft = |name| editor::Draft::of(&ur_agent(name).file).unwrap();
    let mut after = |request| {
        game.send(Control::Editor(request));
        game.rest();
        game.get::<editor::Editor>().draft.genome.clone()
    };
    let mut edited = after(editor::Request::Load(draft("bespoke")));
    edited.genes[..2].fill(0.0);
    assert_eq!(after(editor::Request::Edit(edited.clone())), edited);
    let child = after(editor::Request::Cross(draft("evolved"), CrossoverMode::Average));
    assert_eq!(child.genes[1], draft("evolved").genome.genes[1] / 2.0);
    assert_eq!(after(editor::Request::Cross(draft("sage"), CrossoverMode::Average)), child);
    assert_eq!(after(editor::Request::Undo), edited);
}

#[test]
fn a_tournament_ranks_its_entrants_and_leaves_out_one_without_its_table() {
    let mut game = Bare::simulating(&plan("paired", None));
    let entrants = ["random", "perfect", "sage", "greedy"].map(ur_agent);
    game.send(Control::Tournament(tournament::Request::Begin(entrants.into(), 2_000)));
    game.rest();
    let results = game.get::<tournament::LabTournament>().results.as_ref().unwrap();
    let names: Vec<_> =
        results.standings.iter().map(|&entrant| &*results.entrants[entrant].file.name).collect();
    assert_eq!(names, ["Sage", "Greedy", "Random"]);
}

#[test]
fn a_saved_method_is_listed_and_hides_no_preset() {
    let plan = plan("elitist", Some(7));
    let mut game = Bare::simulating(&plan);
    game.send(Control::SavedRuns(saved_runs::Request::SaveMethod));
    game.rest();
    let saved = &game.get::<saved_runs::SavedRuns>().listing.methods[0];
    assert_eq!((&*saved.name, saved.changes_from(&plan.config.method)), ("elitist-2", vec![]));
    assert_eq!(&Method::find("elitist-2", &game.folder()).unwrap(), saved);
}
