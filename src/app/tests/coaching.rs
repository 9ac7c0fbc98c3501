use bevy::tasks::block_on;

use super::{Bare, modes::begin_trial};
use crate::{
    agents::library::HUMAN,
    analysis::{judge::Judge, judgement::Mark, review::Review},
    app::{
        accuracy::Accuracies,
        coach::Advice,
        intent::Intent,
        replay::Replay,
        solutions::Solutions,
        states::{Phase, Screen},
    },
    archive::{saved_game::Aid, settings::Pace},
    games::{
        Move,
        ur::{HAND, Ur},
    },
    session::Session,
};

fn small() -> Ur {
    "finkel:2".parse().unwrap()
}

impl Bare {
    fn solutions(&self) -> &Solutions {
        self.get()
    }

    fn choose_small(&mut self) {
        self.configure(|settings| settings.pace = Pace::Instant);
        self.send(Intent::ChooseRules(small().into()));
    }

    fn with_table() -> Self {
        let mut game = Self::new();
        game.choose_small();
        game.ask(Intent::OfferSolve(small()));
        game.send(Intent::AnswerSolve(true));
        game.until(|game| game.solutions().of(small()).is_some());
        game
    }

    /// The best move and the worst, where a capture is there to be missed.
    fn face_a_choice(&mut self) -> [Move; 2] {
        let session = Session::read_position(small().into(), "1/9/0 0/11/1 l").unwrap();
        self.ask(Intent::PlayFrom(Box::new(session.branch(0, Some(2)))));
        let (rules, position) = (small(), self.current().ur().unwrap().1);
        [9, HAND].map(|from| Move::Ur(rules.try_move(&position, 2, from).unwrap()))
    }
}

#[test]
fn the_first_use_of_perfect_asks_and_a_stand_in_plays_until_there_is_a_table() {
    let mut game = Bare::new();
    game.choose_small();
    game.seat(1, "perfect");
    game.until(|game| game.solutions().question == Some(small()));
    game.ask(Intent::AnswerSolve(false));
    game.start(small(), ["random", "perfect"]);
    game.play_out(|_| {});
    assert_eq!((game.aids(), game.solutions().question), (vec![Aid::StandIn], None));
    assert!(game.solutions().stored.is_empty());
}

#[test]
fn perfect_loses_nothing_and_its_table_lasts_until_it_is_deleted() {
    let mut game = Bare::with_table().relaunch();
    game.start(small(), [HUMAN, "perfect"]);
    game.play_out(|_| {});
    let review =
        block_on(Review::of(Judge::best(game.solutions().of(small())), game.session().clone()));
    assert_eq!((review.account(1).accuracy(), game.aids()), (Some(1.0), vec![]));

    game.ask(Intent::OpenMenu);
    game.ask(Intent::MeasureAccuracy);
    assert_eq!(game.get::<Accuracies>().games, [review.account(0)]);

    let stored = game.solutions().stored[0].clone();
    game.ask(Intent::DeleteTable(stored.clone()));
    assert!(!stored.path.exists() && game.solutions().lacks(small()));
    game.rest();
    let accuracies = game.get::<Accuracies>();
    assert!(accuracies.has_estimates && accuracies.games.len() == 1);
    assert_eq!(game.problems(), [""; 0]);
}

#[test]
fn a_solve_can_be_cancelled_and_a_damaged_table_is_reported() {
    let mut game = Bare::with_table();
    std::fs::write(game.folder().tables().join("aseb-5.table"), "rubbish").unwrap();
    game.ask(Intent::ChooseRules("aseb".parse().unwrap()));
    assert_eq!(game.problems(), ["The table of aseb is damaged, and must be solved again."]);
    let offer = Intent::OfferSolve(game.current().rules().ur().unwrap());
    for intent in [offer, Intent::AnswerSolve(true), Intent::CancelSolve] {
        game.send(intent);
    }
    game.until(|game| game.solutions().solving().is_none());
    assert!(game.solutions().lacks(game.current().rules()) && game.problems().len() == 1);
}

#[test]
fn a_hint_names_the_best_move_and_makes_the_game_assisted() {
    let mut game = Bare::with_table();
    let [best, _] = game.face_a_choice();
    game.ask(Intent::Hint);
    assert!(matches!(*game.get(), Advice::Hint(judged) if judged.best == best ));
    assert_eq!(game.aids(), [Aid::Hints, Aid::SetUp]);
}

#[test]
fn without_a_table_the_champion_hints_and_reviews_until_there_is_one() {
    let mut game = Bare::new();
    game.choose_small();
    let [best, worst] = game.face_a_choice();
    game.ask(Intent::Hint);
    assert!(
        matches!(*game.get(), Advice::Hint(judged) if judged.is_estimate && judged.best == best)
    );
    let path = game.path();
    game.make(worst);
    game.rest();
    game.ask(Intent::OpenReplay(path));
    let verdict = |game: &Bare| {
        game.get::<Replay>()
            .review
            .as_ref()
            .map(|review| (review.is_estimate, review.plays[0].best))
    };
    assert_eq!((verdict(&game), game.solutions().question), (Some((true, best)), None));
    game.ask(Intent::OfferSolve(small()));
    game.send(Intent::AnswerSolve(true));
    game.until(|game| verdict(game) == Some((false, best)));
}

#[test]
fn the_tutor_stops_a_mistake_until_it_is_taken_back_or_insisted_on() {
    let mut game = Bare::with_table();
    game.configure(|settings| settings.tutor = true);
    for answer in [Intent::TakeBack, Intent::PlayAnyway] {
        let [best, worst] = game.face_a_choice();
        game.make(worst);
        game.rest();
        assert!(matches!(*game.get(), Advice::Stopped(judged) if judged.mark == Mark::Mistake));
        assert_eq!((game.phase(), game.plays().len()), (Some(Phase::Choosing), 0));
        let takes_back = matches!(answer, Intent::TakeBack);
        game.ask(answer);
        if takes_back {
            game.make(best);
            game.rest();
        }
        assert_eq!(game.plays()[0].1, if takes_back { best } else { worst });
    }
}

#[test]
fn a_trial_has_no_coach() {
    let mut game = Bare::with_table();
    game.configure(|settings| (settings.tutor, settings.chance_bar) = (true, true));
    begin_trial(&mut game);
    game.play_out(|game| {
        game.app.world_mut().write_message(Intent::Hint);
        assert_eq!(*game.get::<Advice>(), Advice::None);
    });
    assert_eq!(game.aids(), []);
}

#[test]
fn a_reviewed_mistake_can_be_tried_again_with_its_roll_and_analysed() {
    let mut game = Bare::with_table();
    let [best, worst] = game.face_a_choice();
    let (before, path) = (game.moment(), game.path());
    game.make(worst);
    game.rest();
    game.ask(Intent::OpenReplay(path));
    game.ask(Intent::Study(0));
    let judged = *game.get::<Replay>().studied().unwrap();
    assert_eq!((judged.best, judged.chosen, game.session().roll()), (best, worst, Some(2)));

    let branch = Box::new(game.get::<Replay>().entry.game.session.branch(0, Some(2)));
    game.ask(Intent::Analyse(branch.clone()));
    assert_eq!((game.screen(), game.shown()), (Screen::Analysis, before.0.clone()));
    game.ask(Intent::PlayFrom(branch));
    let mut game = game.relaunch();
    game.continue_latest();
    assert_eq!(game.moment(), before);
}
