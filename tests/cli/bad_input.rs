use crate::{Shell, sample_agent};

#[test]
fn bad_arguments_exit_2_and_name_their_cause() {
    let shell = Shell::new();
    for (line, cause) in [
        ("mach rush pack", "'match'"),
        ("match gredy rush", "did you mean `greedy`?"),
        ("play --dark humna", "did you mean `human`?"),
        ("match rush pack --rules finkle", "did you mean `finkel`?"),
        ("match rush pack --rules finkel:8", "finkel has 1 to 7 counters a side"),
        ("match rush pack --game chess", "unknown game `chess`"),
        ("match rush pack --games 0", "--games"),
        ("match rush pack --games -5", "--games"),
        ("match rush pack --threads 0", "--threads"),
        ("match rush pack --seed x", "--seed"),
        ("match rush lost.agent.ron", "cannot read lost.agent.ron"),
        ("tournament rush", "at least two agents"),
        ("analyse 6/8/0 6/8/0 l --roll 1", "the same square, B4"),
        ("analyse 7/-/0 7/-/0 l --roll 5", "cannot roll 5"),
        ("analyse 7/-/0 7/-/0 l --roll 0 --rules masters", "cannot roll 0"),
        ("solve --game ludo", "`ur solve` is for ur, not ludo"),
        ("perft 448 --game connect4 --depth 1", "move 3 cannot be `8`"),
        ("perft --game ludo --seats 5 --depth 1", "ludo has 2 to 4 seats"),
        ("perft --game othello --rules blitz --depth 1", "--rules blitz is for ur, not othello"),
        ("perft 7/-/0 --depth 1", "is not a position"),
        ("evolve --out run --method pared", "did you mean `paired`?"),
        ("evolve --out run --genome clasic", "did you mean `classic`?"),
        ("evolve --out run --population 1", "--population must be from 2 to 100000, not 1"),
        ("evolve --out run --mutation NaN", "--mutation must be from 0 to 1, not NaN"),
        ("evolve --out run --newcomers inf", "--newcomers must be from 0 to 1, not inf"),
        ("evolve --out run --generations 0", "--generations must be from 1"),
        ("evolve --out run --population 100001", "--population must be from 2 to 100000"),
        ("evolve --out run --set population=10,100001", "`population` must be from 2 to 100000"),
        ("evolve --out run --method grid", "a grid of 3 values for each of 30 genes is too large"),
        ("evolve --out run --set mutaton=0.1", "did you mean `mutation`?"),
        ("evolve --out run --set mutation", "KEY=VALUE"),
        ("evolve --out run --set mutation=0.1,0.1", "given twice"),
        ("evolve --out run --set mutation=0.1,nan", "`mutation` must be from 0 to 1, not NaN"),
        ("evolve --out run --set nudge=-inf", "`nudge` must be from 0 to 1, not -inf"),
        ("evolve --out run --set mutation=0.1 --mutation 0.2", "set twice"),
        ("evolve --out run --set selection=best", "must be one of Proportional, Tournament"),
        ("evolve --out run --method cma --mutation 0.2", "would change nothing in the cma method"),
        ("evolve --out run --method cma --set opponents=other-seat", "needs two populations"),
        ("evolve --out run --method truncation --set benchmark=perfect", "never guides it"),
        ("evolve --out run --method truncation --set benchmark=gredy", "did you mean `greedy`?"),
        ("evolve --out run --without rosete", "did you mean `rosette`?"),
        ("evolve --out run --replicates 0", "--replicates"),
        ("evolve --out run --replicates 10000 --set games=1,2", "20000 runs"),
        ("evolve --resume run", "holds no run"),
        ("evolve --resume run --population 5", "leave out --population"),
        ("evolve --resume run --seed 5", "leave out --seed"),
        ("evolve --out run --method neuro", "ur train --method neuro"),
        ("train --out run --method distill", "did you mean `distil`?"),
        ("train --out run --method td --rounds 0", "1 to 1,000,000 rounds"),
        ("train --out run --method td --hidden 300", "each of 1 to 256 units"),
        ("train --out run --method td --learns value", "did you mean `values`?"),
        ("train --out run --method q --learns order", "has no use for --learns"),
        ("train --out run --method td --sees bored", "did you mean `board`?"),
        ("train --out run --method q --hidden 8", "no use for --hidden"),
        ("train --out run --method imitate --from lost.rgn", "cannot read lost.rgn"),
        ("train --out run/ --method q", "cannot be an agent's file"),
        ("train --out run.checkpoint --method q", "cannot be an agent's file"),
        ("train --resume run --rounds 5", "cannot be used with"),
        ("match sage@depth=2 rush", "`sage` cannot search"),
        ("match td@depht=2 rush", "did you mean `depth`?"),
        ("match td@depth=0 rush", "`depth` is a number from 1 to 64"),
        ("match td@3 rush", "not a limit such as depth=3"),
        ("report run --out page.html", "holds no run"),
        ("report run --out run/run.ron", "must name an .html file"),
        ("methods lost.method.ron", "cannot read lost.method.ron"),
    ] {
        shell.fails(line, 2, cause);
    }
    assert!(!shell.path("run").exists());
}

#[test]
fn a_bad_agent_file_exits_2_and_names_the_line_and_the_field() {
    let shell = Shell::new();
    let edit = |old, new| sample_agent().replacen(old, new, 1);
    for (text, cause) in [
        (edit("capture:", "captur:"), "line 7, in `captur`: unknown field `captur`; did you mean"),
        (edit("capture: 0.509,", ""), "`capture` is missing"),
        (edit("0.509", "2"), "line 7, in `capture`: a gene is a number from 0 to 1, not 2"),
        (edit("0.509", "NaN"), "line 7, in `capture`: a gene is a number from 0 to 1, not NaN"),
        (edit("format: 1", "format: 2"), "line 2, in `format`: format 2 is newer"),
        (String::new(), "the file is empty"),
        ("(".repeat(100_000), "line 1"),
        (sample_agent() + &" ".repeat(16 << 20), "over the limit of 16 MB"),
    ] {
        shell.write("bad.agent.ron", text);
        shell.fails("match bad.agent.ron greedy", 2, cause);
    }
}

#[test]
fn an_agent_saved_by_a_windows_editor_plays_the_same() {
    let shell = Shell::new();
    let wins = |bytes: Vec<u8>| {
        shell.write("pet.agent.ron", bytes);
        shell.json("match pet.agent.ron greedy --games 200 --seed 1")["mean_rolls"].clone()
    };
    let edited = format!("\u{feff}{}", sample_agent().replace('\n', "\r\n").replace("1.0,", "1,"));
    let expected = wins(sample_agent().into());
    assert_eq!(wins(edited.encode_utf16().flat_map(u16::to_le_bytes).collect()), expected);
    assert_eq!(wins(edited.into()), expected);
}

#[test]
fn an_output_that_cannot_be_written_exits_1_before_the_work() {
    let shell = Shell::new();
    shell.write("file", "kept");
    shell.fails("match rush pack --games 999999999999 --csv file/games.csv", 1, "cannot write");
    shell.fails("evolve --generations 999999999 --out file", 1, "cannot write");
    assert_eq!(shell.read("file"), "kept");
}
