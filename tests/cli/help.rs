use crate::run;

#[test]
fn completions_know_the_options() {
    assert!(run("completions bash", "").out.contains("--max-memory"));
}

#[test]
fn each_command_has_its_own_summary_and_an_example() {
    let overview = run("--help", "").out;
    for command in [
        "all",
        "day14",
        "day18",
        "check",
        "gen",
        "show",
        "test",
        "why",
        "diff",
        "race",
        "completions",
    ] {
        let help = run(&format!("{command} --help"), "").out;
        let listed = overview.lines().find_map(|line| line.trim().strip_prefix(command));
        assert_eq!(help.lines().next(), listed.map(str::trim));
        assert!(help.contains("Example"), "{command}");
    }
}
