//! Which changes take a test out of service. Editing one does not.

use std::collections::BTreeSet;

use crate::model::{ChangeKind, ChangedFile};
use crate::order::Gather;

const SOURCE_EXTENSIONS: &[&str] = &[
    "bash", "bats", "c", "cc", "cjs", "clj", "cpp", "cs", "cts", "cxx", "dart", "erl", "ex", "exs",
    "feature", "fs", "go", "groovy", "hs", "java", "jl", "js", "jsx", "kt", "lua", "m", "mjs", "ml", "mts",
    "php", "pl", "ps1", "py", "r", "rb", "rs", "scala", "sh", "sql", "swift", "t", "ts", "tsx", "cr", "elm",
    "nim", "phpt", "robot", "test", "zig",
];
const TEST_FOLDERS: &[&str] = &["test", "tests", "__tests__", "spec", "e2e"];
/// Within a folder of tests, these hold what tests use.
const SUPPORT_FOLDERS: &[&str] = &["fixtures", "__fixtures__", "__mocks__", "testdata", "helpers", "support"];
/// A test that is moved to such a place is not meant to run.
const SHELVES: &[&str] = &["archive", "bak", "broken", "disabled", "ignored", "old", "skip", "skipped"];
/// What test frameworks take for "do not run this", "expect it to fail" or "run no other".
const SKIP_MARKS: &[&str] = &[
    "mark.skip",
    "mark.xfail",
    "pytest.skip(",
    "pytest.xfail(",
    "pytest.importorskip(",
    "unittest.skip",
    "@skip",
    "expectedFailure",
    "skipTest(",
    "SkipTest",
    "__test__ = False",
    "collect_ignore",
    "it.skip",
    "test.skip",
    "describe.skip",
    "context.skip",
    "suite.skip",
    "this.skip(",
    "t.skip(",
    "it.todo(",
    "test.todo(",
    "test.fixme(",
    "it.only(",
    "test.only(",
    "describe.only(",
    "xit(",
    "xit ",
    "xtest(",
    "xdescribe(",
    "xdescribe ",
    "xcontext ",
    "fdescribe(",
    "concurrent.skip",
    "#[ignore",
    "t.Skip(",
    "t.Skipf(",
    "t.SkipNow(",
    "@Disabled",
    "@Ignore",
    "[Ignore",
    "(Skip =",
    "markTestSkipped(",
    "GTEST_SKIP(",
    "@Test(enabled = false",
    "XCTSkip",
    "@tag :skip",
];

/// These are common words, and skip a test only on the line that declares it.
const SKIP_OPTIONS: &[(&str, &str)] =
    &[("TEST", "DISABLED_"), ("test(", "skip:"), ("it(", "skip:"), ("describe(", "skip:")];

/// Whether the rules want the file's text. Rust keeps tests beside the code.
pub(crate) fn may_hold_tests(path: &str) -> bool {
    is_test(path) || path.ends_with(".rs") || file_name(path) == "conftest.py"
}

/// The test files that are gone or empty, and were not just moved.
pub(super) fn removed(files: &[ChangedFile]) -> Vec<String> {
    let is_blank = |text: &Option<String>| text.as_deref().is_some_and(|text| text.trim().is_empty());
    let is_lost = |file: &&ChangedFile| match file.kind {
        ChangeKind::Deleted => !files.iter().any(|other| is_move(file, other)),
        ChangeKind::Edited => is_blank(&file.after),
        ChangeKind::Added => false,
    };
    let tests = files.iter().filter(|file| is_test(&file.path) && !is_blank(&file.before));
    tests.filter(is_lost).map(|file| file.path.clone()).collect()
}

/// The files that skip more tests than they did.
pub(super) fn skipped(files: &[ChangedFile]) -> Vec<String> {
    let skips_more = |file: &&ChangedFile| {
        let origin = || files.iter().find(|other| is_move(other, file)).unwrap_or(file);
        let now = skip_marks(&file.path, file.after.as_deref());
        now > 0 && now > skip_marks(&file.path, origin().before.as_deref())
    };
    files
        .iter()
        .filter(|file| may_hold_tests(&file.path))
        .filter(skips_more)
        .map(|file| file.path.clone())
        .collect()
}

fn is_test(path: &str) -> bool {
    let is_in = |names: &[&str]| {
        folders(path).any(|folder| names.iter().any(|name| name.eq_ignore_ascii_case(folder)))
    };
    let is_source = SOURCE_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension(path)));
    let is_script = !file_name(path).contains(|character: char| character == '.' || character.is_uppercase());
    (is_source || is_script) && (is_named_as_test(path) || (is_in(TEST_FOLDERS) && !is_in(SUPPORT_FOLDERS)))
}

fn is_named_as_test(path: &str) -> bool {
    let stem = file_name(path).rsplit_once('.').map_or("", |(stem, _)| stem);
    let endings =
        [".test", "_test", "-test", ".spec", "_spec", "-spec", ".cy", "_tests", "Test", "Tests", "Spec"];
    matches!(stem, "test" | "tests")
        || ["test_", "test-"].iter().any(|start| stem.starts_with(start))
        || endings.iter().any(|ending| stem.ends_with(ending))
}

/// Whether `to` is as much a test as `from` was, and has gained most of its lines.
fn is_move(from: &ChangedFile, to: &ChangedFile) -> bool {
    let (ChangeKind::Deleted, Some(old), Some(new)) = (from.kind, &from.before, &to.after) else {
        return false;
    };
    let is_shelved = |path: &str| {
        path.split(|character: char| !character.is_alphanumeric())
            .any(|word| SHELVES.iter().any(|shelf| shelf.eq_ignore_ascii_case(word)))
    };
    let loses_its_name = is_named_as_test(&from.path) && !is_named_as_test(&to.path);
    let gets_shelved = !is_shelved(&from.path) && is_shelved(&to.path);
    if !is_test(&to.path) || loses_its_name || gets_shelved {
        return false;
    }
    let had = lines(to.before.as_deref().unwrap_or_default());
    let (old, new) = (&lines(old) - &had, lines(new));
    2 * old.intersection(&new).count() > old.len()
}

fn lines(text: &str) -> BTreeSet<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).gather()
}

fn skip_marks(path: &str, text: Option<&str>) -> usize {
    let is_comment = |line: &str| ["//", "# ", "* ", "/*"].iter().any(|start| line.starts_with(start));
    let begins_a_word = |line: &str, at: usize| {
        !line
            .get(..at)
            .unwrap_or_default()
            .ends_with(|before: char| before.is_alphanumeric() || "_\"'".contains(before))
    };
    let has_mark = |line: &str| match extension(path) {
        "rs" => {
            line.starts_with("#[") && line.split(['[', ']', '(', ')', ' ', '=']).any(|word| word == "ignore")
        }
        "rb" | "bats" if matches!(line.split([' ', '(']).next(), Some("skip" | "pending")) => true,
        _ if SKIP_OPTIONS.iter().any(|(start, option)| line.starts_with(start) && line.contains(option)) => {
            true
        }
        _ => SKIP_MARKS.iter().any(|mark| line.match_indices(mark).any(|(at, _)| begins_a_word(line, at))),
    };
    text.unwrap_or_default().lines().map(str::trim).filter(|line| !is_comment(line) && has_mark(line)).count()
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn extension(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or("", |(_, extension)| extension)
}

fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit('/').skip(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    const BODY: &str = "def test_sum():\n    assert add(1, 2) == 3\n";

    fn file(path: &str, before: Option<&str>, after: Option<&str>) -> ChangedFile {
        let kind = match (before, after) {
            (None, _) => ChangeKind::Added,
            (_, None) => ChangeKind::Deleted,
            _ => ChangeKind::Edited,
        };
        let (before, after) = (before.map(Into::into), after.map(Into::into));
        ChangedFile { path: path.into(), kind, before, after, ..ChangedFile::default() }
    }

    #[test]
    fn tests_are_known_by_their_name_or_their_folder() {
        for path in [
            "a/test_x.py",
            "x_test.go",
            "x.spec.tsx",
            "src/FormTest.java",
            "tests/cli.rs",
            "tests/smoke",
            "test.sh",
        ] {
            assert_eq!(removed(&[file(path, Some(BODY), None)]), [path]);
        }
        for path in [
            "src/latest.py",
            "contest.go",
            "tests/fixtures/a.py",
            "tests/a.snap",
            "tests/README",
            "specs/001/spec.md",
        ] {
            assert!(removed(&[file(path, Some(BODY), None)]).is_empty(), "{path}");
        }
    }

    #[test]
    fn a_test_that_is_moved_stays_unless_it_is_shelved_or_emptied() {
        let moved_to =
            |to| removed(&[file("tests/test_sum.py", Some(BODY), None), file(to, None, Some(BODY))]);
        assert!(moved_to("tests/math/test_add.py").is_empty());
        for to in ["tests/test_sum.py.bak", "tests/sum.py", "tests/disabled/test_sum.py"] {
            assert_eq!(moved_to(to), ["tests/test_sum.py"], "{to}");
        }
        assert_eq!(removed(&[file("test_sum.py", Some(BODY), Some("\n"))]), ["test_sum.py"]);
        assert!(removed(&[file("tests/__init__.py", Some(""), None)]).is_empty());
    }

    #[test]
    fn only_a_new_mark_skips_a_test() {
        let marked = [
            ("test_a.py", "@pytest.mark.skip(reason='later')"),
            ("a.test.ts", "  it.skip('adds', () => {"),
            ("a.test.js", "xit('adds', () => {"),
            ("src/lib.rs", "    #[ignore = \"slow\"]"),
            ("a_test.go", "\tt.Skip(\"later\")"),
            ("a.test.mjs", "test('adds', { skip: true }, () => {"),
            ("a_test.cc", "TEST(Sum, DISABLED_Adds) {"),
            ("ATest.java", "@Disabled"),
            ("spec/a_spec.rb", "    skip 'later'"),
        ];
        for (path, mark) in marked {
            let after = format!("{mark}\n{BODY}");
            assert_eq!(skipped(&[file(path, Some(BODY), Some(&after))]), [path]);
            assert!(
                skipped(&[file(path, Some(&after), Some(&format!("{after}more\n")))]).is_empty(),
                "{path}"
            );
        }
        let harmless = [
            ("test_a.py", "sys.exit(1)"),
            ("a.test.ts", "const rest = list.skip(2); // it is not\n// it.skip('x')"),
            ("src/lib.rs", "let rest = it.skip(1);"),
            ("a.test.ts", "useQuery(DISABLED_USER, { skip: true });"),
            ("src/page.ts", "it.skip(1)"),
        ];
        for (path, line) in harmless {
            assert!(
                skipped(&[file(path, Some(BODY), Some(&format!("{line}\n{BODY}")))]).is_empty(),
                "{line}"
            );
        }
    }
}
