//! The git commands that the core uses, on the model. One that the model lacks stops the test.

use std::cmp::Reverse;

use planward_core::{Call, GitCall, Outcome};

use crate::objects::{Commit, Object};
use crate::world::World;

/// Git's output, or its complaint. An empty complaint is the status 1 that means "no".
pub type Answer = Result<String, String>;

impl World {
    /// A git that is stopped in a ref transaction or a checkout makes only the first `budget` changes.
    pub fn perform(&mut self, call: &Call, budget: usize) -> Outcome {
        match call {
            Call::Git(git) => self.git(git, budget),
            _ => self.file_call(call).unwrap_or_else(|| {
                if matches!(call, Call::Remove { path, .. } if path.0.ends_with(b"scratch/index")) {
                    self.scratch_index.clear();
                }
                self.disk.perform(call, self.now())
            }),
        }
    }

    fn git(&mut self, call: &GitCall, budget: usize) -> Outcome {
        let mut args: &[&str] = &call.args.iter().map(String::as_str).collect::<Vec<_>>();
        while let ["-c", _, rest @ ..] | ["--literal-pathspecs", rest @ ..] = args {
            args = rest;
        }
        match *args {
            ["push", ..] => return self.push(args),
            ["merge-tree", .., ours, theirs] => return self.merge_tree(ours, theirs),
            _ => {}
        }
        let (status, stdout, stderr) =
            match self.answer(call, args, str::from_utf8(&call.input.0).unwrap(), budget) {
                Ok(output) => (0, output, String::new()),
                Err(complaint) => (if complaint.is_empty() { 1 } else { 128 }, String::new(), complaint),
            };
        Outcome::Exited { status: Some(status), stdout: stdout.into(), stderr: stderr.into() }
    }

    fn answer(&mut self, call: &GitCall, args: &[&str], input: &str, budget: usize) -> Answer {
        let is_scratch = call.env.iter().any(|(name, value)| name == "GIT_INDEX_FILE" && value.is_some());
        let about_files = self.worktree_command(args, input, is_scratch, budget);
        if let Some(answer) = about_files.or_else(|| self.file_command(args, input)) {
            return answer;
        }
        Ok(match *args {
            ["rev-parse", _, "--git-path", name] => format!("/repo/.git/{name}\n"),
            ["rev-parse", "--path-format=absolute", ..] => "/repo\n/repo/.git\n/repo/.git\n\n".into(),
            ["rev-parse", "--is-shallow-repository"] => "false\n".into(),
            ["rev-parse", _, "--symbolic-full-name", _] => return Err("no upstream".into()),
            // Only files that both sides changed are replayed, and the model's files have one line.
            ["--bare", "merge-tree", "--stdin", ..] => input.lines().map(|_| "0\0conflict\0\0").collect(),
            ["rev-parse", .., name] => self.resolve(name).ok_or("no such ref")?,
            ["var", _] => "Ada <ada@example.com> 0 +0000".into(),
            ["config", .., keys] if keys.starts_with("^remote") => {
                "remote.origin.url\n/remote\0remote.origin.fetch\n+refs/heads/*:refs/remotes/origin/*\0"
                    .into()
            }
            ["config", ..] | ["merge-base", "--octopus", ..] => return Err(String::new()),
            ["log" | "fetch", ..] => String::new(),
            ["ls-remote", ..] => self.ls_remote(),

            ["for-each-ref", "--count=2", _, "--contains", commit] => (self.refs.iter())
                .filter(|(_, id)| self.objects.ancestry([id.as_str()]).contains(commit))
                .map(|(name, _)| format!("{name}\n"))
                .take(2)
                .collect(),
            ["for-each-ref", "--count=1", "--contains", commit] => {
                let is_held = self.objects.ancestry(self.refs.values().map(String::as_str)).contains(commit);
                if is_held { "a ref\n" } else { "" }.into()
            }
            // There is one remote, and this asks about others.
            ["for-each-ref", _, "refs/remotes/"] => String::new(),
            ["for-each-ref", _, "--contains", commit, prefix] => (self.refs.iter())
                .filter(|(_, id)| self.objects.ancestry([id.as_str()]).contains(commit))
                .filter_map(|(name, _)| Some(format!("{}\n", name.strip_prefix(prefix)?)))
                .collect(),
            [
                "for-each-ref",
                "--format=%(objectname) %(creatordate:unix) %(symref) %(refname) %(HEAD)",
                ..,
            ] => {
                let mark = |name: &String| if *name == self.head { '*' } else { ' ' };
                (self.refs.iter())
                    .map(|(name, id)| format!("{id} {}  {name} {}\n", self.objects.seconds(id), mark(name)))
                    .collect()
            }
            ["update-ref", .., "--stdin"] => self.update_refs(input, budget)?,
            ["update-ref", .., "HEAD", target] | ["symbolic-ref", "-m", _, "HEAD", target] => {
                self.head = target.into();
                String::new()
            }
            ["symbolic-ref", "--quiet", "HEAD"] => {
                self.head.starts_with("refs/").then(|| self.head.clone()).ok_or("")?
            }
            ["stash", "store", .., saved] => {
                self.refs.insert("refs/stash".into(), self.resolve(saved).unwrap());
                String::new()
            }

            ["cat-file", "--batch", ..] => {
                input.split_terminator('\0').map(|name| self.cat_file(name)).collect()
            }
            ["cat-file", "--batch-check", ..] => input
                .lines()
                .filter(|id| self.objects.get(id).is_none())
                .map(|id| format!("{id} missing\n"))
                .collect(),
            ["cat-file", "blob", id] => String::from_utf8(self.objects.show(id).1).unwrap(),
            ["cat-file", "--batch-check=%(objectsize)", ..] => {
                input.lines().map(|id| format!("{}\n", self.objects.show(id).1.len())).collect()
            }
            ["rev-list", ref options @ ..] => self.rev_list(options, input),
            ["merge-base", "--is-ancestor", commit, of] => self
                .objects
                .ancestry([&*self.resolve(of).unwrap()])
                .contains(commit)
                .then(String::new)
                .ok_or("")?,
            ["merge-base", one, other] => self.merge_base(one, other).ok_or("")?,
            ["diff-tree", "-r", "-z", "--no-renames", _, old, new] => self.diff_tree(old, new),
            ["diff-tree", "--stdin", ..] => self.diff_trees(input, args.contains(&"--raw")),
            ["hash-object", .., "--stdin-paths"] => input
                .lines()
                .map(|path| self.objects.add(Object::Tag(self.disk.read(path).unwrap().into())) + "\n")
                .collect(),
            ["hash-object", ..] => self.objects.add(Object::Blob(input.into())),
            // No test's plan has a file in the repository.
            ["ls-tree", .., "--", _] => String::new(),
            ["ls-tree", .., commit] => self
                .objects
                .tree(commit)
                .iter()
                .map(|(path, id)| format!("100644 blob {id}\t{path}\0"))
                .collect(),
            ["mktree", ..] => {
                let entries =
                    input.split_terminator(['\0', '\n']).map(|entry| entry.split_once('\t').unwrap());
                self.objects.add(Object::Tree(
                    entries.map(|(entry, path)| (path.into(), entry[entry.len() - 40..].into())).collect(),
                ))
            }
            ["commit-tree", _, tree, ref parents @ ..] => {
                let parents = parents.chunks(2).map(|option| option[1].into()).collect();
                let (_, date) = call.env.iter().rfind(|(name, _)| name == "GIT_COMMITTER_DATE").unwrap();
                self.objects.add(Object::Commit(Commit {
                    tree: self.resolve(tree).unwrap(),
                    parents,
                    seconds: date.as_ref().unwrap().split(['@', ' ']).nth(1).unwrap().parse().unwrap(),
                    message: input.into(),
                }))
            }

            ["worktree", "list", ..] => {
                let branch = if self.head.starts_with("refs/") {
                    format!("branch {}", self.head)
                } else {
                    "detached".into()
                };
                format!("worktree /repo\0HEAD {}\0{branch}\0\0", self.resolve("HEAD").unwrap())
            }
            _ => unimplemented!("the model has no `git {}`", args.join(" ")),
        })
    }

    fn cat_file(&self, name: &str) -> String {
        let Some(id) = self.resolve(name) else { return format!("{name} missing\n") };
        let (kind, contents) = self.objects.show(&id);
        format!("{id} {kind} {}\n{}\n", contents.len(), String::from_utf8_lossy(&contents))
    }

    fn rev_list(&self, options: &[&str], input: &str) -> String {
        let (mut wanted, mut excluded, mut is_negated) = (Vec::new(), Vec::new(), false);
        for word in options.iter().copied().take_while(|word| *word != "--").chain(input.lines()) {
            is_negated |= word == "--not";
            match word.strip_prefix('^') {
                Some(id) => excluded.push(id),
                None if word.starts_with('-') => {}
                None if is_negated => excluded.push(word),
                None => wanted.push(word),
            }
        }
        let commits = &self.objects.ancestry(wanted) - &self.objects.ancestry(excluded);
        if options.contains(&"--count") {
            return commits.len().to_string();
        }
        let mut commits = Vec::from_iter(commits);
        commits
            .sort_by_cached_key(|id| Reverse((self.objects.seconds(id), self.objects.ancestry([*id]).len())));
        if options.contains(&"--reverse") {
            commits.reverse();
        }
        let plain = if options.contains(&"--parents") { "%H %P" } else { "%H" };
        let format = options.iter().find_map(|option| option.strip_prefix("--format=")).unwrap_or(plain);
        let format = format.replace("%x00", "\0").replace("%an", "Ada").replace("%ae", "ada@example.com");
        let format = format
            .replace("%ad", "%ct +0000")
            .replace("%x09", "\t")
            .replace("%aN <%aE>", "Ada <ada@example.com>")
            + "\n";
        let lines = commits.into_iter().map(|id| {
            let Commit { tree, parents, seconds, message } = self.objects.commit(id).unwrap();
            let line = format.replace("%H", id).replace("%T", tree).replace("%ct", &seconds.to_string());
            line.replace("%P", &parents.join(" "))
                .replace("%s", message.lines().next().unwrap())
                .replace("%B", message)
        });
        lines.collect()
    }

    /// A change that expects no value is simply made, so that a missing expectation shows as lost work.
    fn update_refs(&mut self, input: &str, budget: usize) -> Answer {
        let (mut fields, mut changes) = (input.split_terminator('\0'), Vec::new());
        while let Some(command) = fields.next() {
            let Some((verb, name)) = command.split_once(' ') else { continue };
            let new = (verb != "delete").then(|| fields.next().unwrap());
            let old = (verb != "create").then(|| fields.next().unwrap());
            if old != Some("") && self.refs.get(name).map(String::as_str) != old {
                return Err(format!("cannot lock ref '{name}'"));
            }
            changes.push((name, new));
        }
        for (name, new) in changes.into_iter().take(budget) {
            match new {
                Some(id) => self.refs.insert(name.into(), id.into()),
                None => self.refs.remove(name),
            };
        }
        Ok(String::new())
    }
}
