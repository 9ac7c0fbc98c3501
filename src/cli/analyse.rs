use anyhow::{Result, anyhow};
use bevy_tasks::block_on;
use serde_json::{Value, json};

use super::{
    board,
    context::Context,
    failure::{bad_input, is_stop_asked},
    output,
};
use crate::{
    agents::{
        Mind,
        library::NamedAgent,
        opinion::{Opinion, Question, Searched},
        solved,
    },
    ai::{
        Reason,
        evaluator::{result_name, worth},
        search::Score,
    },
    games::{Move, Position, Rules, erased::AnySession, list::Listed, with_game},
    rules::{Game, chance::Seed, notation::Notation},
    session::Session,
    wording::{count, counted, percent},
};

/// The most moves that the text lists. The JSON has them all.
const MOST_LISTED: usize = 20;

/// List a position's moves for a roll, and what an agent thinks of them
#[derive(clap::Args)]
#[command(
    after_help = "Example: ur analyse \"3/3,10,14/1 1/2,6,7,14/2 l\" --roll 2 --agent evolved"
)]
pub struct Arguments {
    /// Light's hand/squares/home, the same for dark, then l or d for the side to move. In the other games, the moves that lead there, which may follow a FEN in Checkers or a board of 64 squares in Othello
    position: Vec<String>,
    /// The roll to move with. Without it, only the position's value is given, where it is known
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    roll: Option<i64>,
    /// Adds this agent's score for each move, and its choice
    #[arg(long, value_name = "AGENT")]
    agent: Option<String>,
    /// With the `perfect` of Connect Four or Othello, find every move's exact score, however long that takes
    #[arg(long, requires = "agent")]
    every_move: bool,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let (rules, typed) = (context.rules, self.position.join(" "));
        let is_ur = rules.ur().is_some();
        if typed.is_empty() && is_ur {
            return Err(bad_input("a POSITION is needed, such as \"7/-/0 7/-/0 l\""));
        }
        let session = Session::read_position(rules, &typed).map_err(bad_input)?;
        let (position, roll) = (*session.position(), self.checked_roll(rules)?);
        let agent = self
            .agent
            .as_deref()
            .map(|wanted| context.agent_for_positions(rules, wanted, &[]))
            .transpose()?;
        let opinion = agent
            .as_ref()
            .map(|agent| self.ask(context, agent, position, roll))
            .transpose()?
            .flatten();
        let exact =
            opinion.as_ref().and_then(|opinion| Some(opinion.search.as_ref()?.exact.as_ref()?.0));
        let ended = session.outcome().map(|outcome| worth(outcome, session.to_move()));
        let proven = ended.or(opinion.as_ref().and_then(|opinion| opinion.proven));
        let value = proven.map(f64::from).or(opinion.as_ref().and_then(|opinion| opinion.value));
        let mut json = json!({
            "rules": rules,
            "position": session.write_position(),
            "value": value,
            "proven": proven.map(result_name),
            "winner": board::winner(&session),
        });
        let side = rules.seat_name(session.to_move());
        let mut text = board::draw(rules, &position, &[]) + "\n";
        text += &match exact.filter(|_| !session.is_over()) {
            Some(score) => format!(
                "{side} is to move, and with best play {}.\n",
                score_in_words(&session, score)
            ),
            None => headline(&session, proven, value) + ".\n",
        };
        if exact.is_some() {
            json["exact"] = json!(exact);
        }
        let Some(roll) = roll else {
            return context.report(json, &(text + "Add --roll N for the moves."));
        };
        if rules.has_dice() {
            json["roll"] = json!(roll);
            text += &format!("{side} has rolled {roll}.\n");
        }
        text += &list_moves(&session, roll, opinion.as_ref(), &mut json);
        if let Some(engine) =
            agent.as_ref().and_then(|agent| agent.file.mind.engine()).filter(|_| !session.is_over())
        {
            let chosen = match rules.moves(&position, roll).collect::<Vec<_>>()[..] {
                [only] => only,
                _ => block_on(engine.choose(&session, roll, None))
                    .map_err(|fault| anyhow!("`{}` {fault}", engine.name()))?,
            };
            let name = rules.write_move(&position, roll, chosen);
            text += &format!("{} chooses {name}.\n", engine.name());
            (json["choice"], json["move"]) =
                (board::origin(rules, &position, roll, chosen), json!(name));
        }
        if let Some(Opinion { choice, search, .. }) = opinion {
            json["choice"] =
                choice.map_or(Value::Null, |chosen| board::origin(rules, &position, roll, chosen));
            json["move"] = json!(choice.map(|chosen| rules.write_move(&position, roll, chosen)));
            // Most of Ur's agents have no use for the seed.
            if !is_ur && exact.is_none()
                || agent.is_some_and(|agent| {
                    matches!(agent.file.mind, Mind::Random | Mind::Fallible(_))
                })
            {
                json["seed"] = json!(context.seed);
                text += &format!("Any chance in its choice came from seed {}.\n", context.seed);
            }
            if let Some(Searched { line, depth, nodes, seconds, .. }) = search {
                let line = write_line(&session, roll, &line);
                if !rules.has_dice() {
                    text += &format!("Best line: {}\n", line.join(" "));
                }
                json["line"] = json!(line);
                json["search"] = json!({"depth": depth, "nodes": nodes, "seconds": seconds});
                let reach = exact.map_or_else(
                    || counted(depth.into(), "move") + " deep",
                    |_| "to the end".into(),
                );
                text += &format!(
                    "It searched {reach}: {} in {:.1} ms.",
                    counted(nodes, "position"),
                    1e3 * seconds
                );
            }
        }
        context.report(json, &text)
    }

    /// `None` from an agent that gives no reasons.
    fn ask(
        &self,
        context: &Context,
        agent: &NamedAgent,
        position: Position,
        roll: Option<u8>,
    ) -> Result<Option<Opinion>> {
        let (rules, solution) = (context.rules, context.solution_for(std::slice::from_ref(agent))?);
        let mind = agent.file.mind.playing(rules.to_move(&position));
        let question = Question {
            mind: &agent.file.mind,
            solution: solution.as_ref(),
            rules,
            position,
            roll: roll.unwrap_or(0),
        };
        if matches!(mind, Mind::Solver(_)) {
            question
                .check_reach()
                .map_err(|cause| bad_input(format!("`{}` {cause}", agent.name)))?;
            let bar = output::progress(None, "positions searched").with_message("Ctrl-C stops it");
            let keep_going = |nodes| {
                bar.set_position(nodes);
                !is_stop_asked()
            };
            let opinion = with_game!(rules, game => solved::opinion(game, *game.own_position(&position), self.every_move, keep_going));
            return opinion.map(Some).ok_or_else(|| anyhow!("the search was stopped"));
        } else if self.every_move {
            return Err(bad_input("--every-move is for the `perfect` of Connect Four or Othello"));
        }
        Ok(match roll {
            Some(_) => block_on(question.opinion(&mut Seed(context.seed).stream())),
            None => block_on(question.before_roll()),
        })
    }

    /// A game without dice has its one certain roll.
    fn checked_roll(&self, rules: Rules) -> Result<Option<u8>> {
        let Some(roll) = self.roll else { return Ok((!rules.has_dice()).then_some(0)) };
        let (least, most) = (rules.odds()[0].0, rules.odds()[rules.odds().len() - 1].0);
        match u8::try_from(roll).ok().and_then(|roll| rules.roll_numbered(roll)) {
            _ if !rules.has_dice() => {
                Err(bad_input(format!("{} has no dice; leave out --roll", rules.game())))
            }
            None => Err(bad_input(format!(
                "the dice of `{rules}` cannot roll {roll}: they give {least} to {most}"
            ))),
            roll => Ok(roll),
        }
    }
}

/// What an exact score means for the side to move.
fn score_in_words(session: &AnySession, score: i32) -> String {
    with_game!(*session.game(), game => {
        let position = game.own_position(session.position());
        game.solver().map(|solver| solver.in_words(position, score)).unwrap_or_default()
    })
}

fn headline(session: &AnySession, proven: Option<f32>, value: Option<f64>) -> String {
    let side = session.game().seat_name(session.to_move());
    match (proven, value) {
        _ if session.is_over() => board::result(session, &[], "resigned"),
        (Some(result), _) => {
            format!(
                "{side} is to move, and with best play it is a proven {} for {side}",
                result_name(result)
            )
        }
        (_, Some(value)) if session.game().has_dice() => {
            format!("Before its roll, {side} wins {:.2}% of games from here", 100.0 * value)
        }
        // Rounding must not make an estimate look certain.
        (_, Some(value)) => {
            format!(
                "{side} is to move, and is reckoned to win {}",
                percent(value.clamp(0.001, 0.999))
            )
        }
        _ => format!("{side} is to move"),
    }
}

fn write_line(session: &AnySession, roll: u8, line: &[Move]) -> Vec<String> {
    let (rules, mut position) = (session.game(), *session.position());
    let write = |&chosen: &Move| {
        let name = rules.write_move(&position, roll, chosen);
        position = rules.play(&position, chosen);
        name
    };
    line.iter().map(write).collect()
}

/// Adds what the agent thinks of one move to its `entry`. Returns that in words, and the move's rank.
fn rate_move(
    session: &AnySession,
    opinion: &Opinion,
    index: usize,
    entry: &mut Value,
) -> (String, f32) {
    let rules = *session.game();
    let &(candidate, score, ref reasons) = &opinion.moves[index];
    // In Ur a pass scores nothing unless the agent values positions.
    let is_idle = rules.ur().is_some() && rules.is_pass(candidate) && opinion.value.is_none();
    let (score, is_chosen) = (if is_idle { 0.0 } else { score }, opinion.choice == Some(candidate));
    let searched = opinion.search.as_ref().filter(|_| !rules.has_dice());
    let searched = searched.map(|search| search.scores[index]);
    let proven = searched.and_then(Score::proven).map(result_name);
    let is_ceiling = searched.is_some_and(Score::is_ceiling);
    entry["score"] = json!((is_chosen || !is_ceiling).then_some(score));
    if searched.is_some() {
        (entry["proven"], entry["at_most"]) = (json!(proven), json!(is_ceiling.then_some(score)));
    }
    let gene = |reason: &Reason| json!({"name": reason.gene.name, "worth": reason.worth});
    entry["genes"] = reasons.iter().map(gene).collect();
    let exact = opinion.search.as_ref().and_then(|search| Some(search.exact.as_ref()?.1[index]));
    if let Some([least, most]) = exact {
        let is_known = least == most;
        (entry["exact"], entry["exact_at_most"]) =
            (json!(is_known.then_some(most)), json!((!is_known).then_some(most)));
    }
    let (words, rank) = match proven {
        _ if let Some([least, most]) = exact => match least == most {
            true => (score_in_words(session, most), most as f32),
            false => (format!("at best {}", score_in_words(session, most)), most as f32 - 0.5),
        },
        Some(result) => (format!("proven {result}"), score),
        // Bounds come after all the values.
        None if is_ceiling => (format!("at most {score:.4}"), score - 2.0),
        None if searched.is_some() => (format!("{:.4}", score.clamp(0.0001, 0.9999)), score),
        None => (format!("{score:.4}"), score),
    };
    if is_chosen { (words + " chosen", f32::MAX) } else { (words, rank) }
}

/// Adds the moves to `json`, and returns them as text.
fn list_moves(
    session: &AnySession,
    roll: u8,
    opinion: Option<&Opinion>,
    json: &mut Value,
) -> String {
    let (rules, position, written) =
        (*session.game(), session.position(), session.write_position());
    let (mut entries, mut rows) = (Vec::new(), Vec::new());
    for (index, chosen) in rules.moves(position, roll).enumerate() {
        let (name, own) = (
            rules.write_move(position, roll, chosen),
            rules.write_position(&rules.play(position, chosen)),
        );
        let after = own.clone().unwrap_or_else(|| format!("{written} {name}").trim_start().into());
        let mut entry = json!({"from": board::origin(rules, position, roll, chosen), "move": name, "position": after});
        let words =
            if rules.has_dice() { board::describe(rules, position, chosen) } else { String::new() };
        let mut row = vec![
            board::short_name(rules, position, roll, chosen),
            words,
            own.unwrap_or_default(),
            String::new(),
        ];
        let mut rank = 0.0;
        if let Some(opinion) = opinion {
            (row[3], rank) = rate_move(session, opinion, index, &mut entry);
        }
        entries.push(entry);
        rows.push((rank, row));
    }
    json["moves"] = json!(entries);
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    let more = rows.len().saturating_sub(MOST_LISTED) as u64;
    let is_used = |&column: &usize| rows.iter().any(|(_, row)| !row[column].is_empty());
    let columns: Vec<_> = (0..4).filter(is_used).collect();
    let heading: Vec<_> = columns
        .iter()
        .map(|&column| ["Move", "What it does", "Position after", "Score"][column])
        .collect();
    let cells =
        |(_, row): &(f32, Vec<String>)| columns.iter().map(|&column| row[column].clone()).collect();
    output::table("<<<<", &heading, &rows.iter().take(MOST_LISTED).map(cells).collect::<Vec<_>>())
        + &if more > 0 {
            format!("And {} more, which --json lists.\n", count(more))
        } else {
            String::new()
        }
}
