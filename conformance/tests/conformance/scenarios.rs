use planward_conformance::read_folder;
use planward_conformance::scenarios::ScenarioFile;
use serde_json::Map;

#[test]
#[ignore = "needs the drivers built: run `cargo xtask test drivers`"]
fn every_driver_ends_each_scenario_alike() {
    let drivers = std::env::var("PLANWARD_DRIVERS").unwrap();
    let drivers: Vec<&str> = drivers.split(',').collect();
    // Each alone, and then all in turn, so that one recovers what another archived.
    let teams: Vec<&[&str]> = drivers.chunks(1).chain((drivers.len() > 1).then_some(&drivers[..])).collect();

    for (stem, file) in read_folder::<ScenarioFile>("scenarios").unwrap() {
        if std::env::var("PLANWARD_SCENARIOS").is_ok_and(|wanted| wanted != stem) {
            continue;
        }
        let mut summaries = Map::new();
        for name in file.scenarios.keys() {
            let run = |team| file.run(name, team).unwrap_or_else(|error| panic!("{stem}: {name}: {error:#}"));
            let outcomes: Vec<_> = std::thread::scope(|scope| {
                let runs: Vec<_> = teams.iter().map(|team| scope.spawn(|| run(team))).collect();
                runs.into_iter().map(|run| run.join().unwrap()).collect()
            });
            for (team, outcome) in teams.iter().zip(&outcomes) {
                // Line by line, since a log cuts a whole outcome short.
                let [one, other] =
                    [outcome, &outcomes[0]].map(|it| format!("{:#}\n{}\nend", it.summary, it.exact));
                for (one, other) in one.lines().zip(other.lines()) {
                    assert_eq!(one, other, "{stem}: {name}: {team:?} differs from {:?}", teams[0]);
                }
            }
            summaries.insert(name.clone(), outcomes[0].summary.clone());
        }
        crate::assert_snapshot("scenarios", &stem, &summaries.into());
    }
}
