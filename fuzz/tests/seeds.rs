//! Each target on its seeds, whole and cut short, so that none of them rots between runs of the fuzzer.

use planward_fuzz::Target;

fn check_seeds(Target { seeds, check }: Target) {
    assert!(!seeds.is_empty());
    for seed in &seeds {
        check(seed);
        check(&seed[..seed.len() * 2 / 3]);
    }
}

#[test]
fn agent() {
    check_seeds(Target::named("agent"));
}

#[test]
fn bridge() {
    check_seeds(Target::named("bridge"));
}

#[test]
fn plan_file() {
    check_seeds(Target::named("plan-file"));
}

#[test]
fn repository() {
    // Recording every scenario would take too long.
    check_seeds(Target::repository(|scenarios| scenarios == "runs"));
}
