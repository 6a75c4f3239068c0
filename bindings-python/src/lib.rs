//! Forwards the core's bridge to Python. `python/planward` puts the typed interface over it.

#[pyo3::pymodule]
mod _native {
    use std::collections::BTreeMap;
    use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

    use planward_core::Bridge;
    use pyo3::pybacked::PyBackedStr;
    use pyo3::types::{IntoPyDict, PyAnyMethods, PyDict};
    use pyo3::{Bound, PyResult, Python, pyfunction};
    use pythonize::pythonize;

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    // No Python code runs under this lock, so a finalizer cannot come to wait for it.
    fn bridge() -> MutexGuard<'static, Bridge> {
        static BRIDGE: LazyLock<Mutex<Bridge>> = LazyLock::new(Mutex::default);
        BRIDGE.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[pyfunction]
    fn call(name: &str, json: &str) -> String {
        bridge().call(name, json)
    }

    /// `call` for `Plan.apply`, with the answer as Python values and not as JSON.
    #[pyfunction]
    fn apply<'py>(
        python: Python<'py>,
        plan: u64,
        policy: u64,
        event: &str,
        now_millis: i64,
    ) -> PyResult<Bound<'py, PyDict>> {
        let answer = bridge().apply(plan, policy, event, now_millis);
        match answer {
            Ok(decision) => [("ok", pythonize(python, &decision)?)].into_py_dict(python),
            Err(error) => [("error", pythonize(python, &error)?)].into_py_dict(python),
        }
    }

    /// The JSON of a dictionary that holds only text, as most events do. Python's own `json` is slower.
    #[pyfunction]
    fn texts_to_json(members: &Bound<'_, PyDict>) -> Option<String> {
        let members: BTreeMap<PyBackedStr, PyBackedStr> = members.extract().ok()?;
        let members: BTreeMap<&str, &str> = members.iter().map(|(key, text)| (&**key, &**text)).collect();
        serde_json::to_string(&members).ok()
    }

    #[pyfunction]
    fn release(object: u64) {
        bridge().free(object);
    }
}
