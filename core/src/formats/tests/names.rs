//! Names, patterns and paths.

use super::*;
use crate::formats::{names, paths, pattern};

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_slug_is_one_part_of_a_branch(name in awkward_text(), repeats in 1..40_usize) {
        let slug = names::slug(&name.repeat(repeats));
        let branch = format!("plan/{slug}");
        prop_assert!(names::is_valid_branch(&branch) && !slug.contains('/') && slug.len() < 130);
    }

    #[test]
    fn a_star_matches_whatever_stands_in_its_place(parts in vec(("[ab/]{0,3}", awkward_text()), 1..4), end in "[ab/]{0,3}") {
        let pattern = parts.iter().map(|(fixed, _)| format!("{fixed}*")).collect::<String>() + &end;
        let text = parts.iter().map(|(fixed, free)| format!("{fixed}{free}")).collect::<String>() + &end;
        prop_assert!(pattern::matches(&pattern, &text));
        // No text has a NUL, wherever the pattern wants it.
        prop_assert!(!pattern::matches(&pattern.replacen('*', "*\0*", 1), &text));
    }

    #[test]
    fn a_path_that_stays_inside_resolves_below_its_folder(parts in vec(select(&["a", ".", "..", "", ".Git", "C:"]), 1..5)) {
        let path = parts.join("/");
        let resolved = paths::resolve("/top/repo", &path);
        prop_assert!(!resolved.split('/').any(|part| part == "." || part == ".."));
        if paths::stays_inside(&path) {
            prop_assert!(resolved == "/top/repo" || paths::inside("/top/repo", &resolved).is_some());
            prop_assert!(!resolved.contains(".Git"));
        }
    }

    #[test]
    fn a_status_file_names_its_plan(plan in awkward_text()) {
        let file = paths::status_file(&plan);
        prop_assert_eq!(paths::folder_of_status_file(&file), Some(&*plan));
    }
}
