//! An answer as Python's own values. `json.loads` would take a tenth as long as verifying a small bundle.

use jiter::JsonValue;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

pub(crate) fn from_json<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
    let value = JsonValue::parse(text.as_bytes(), false).map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    convert(py, &value)
}

fn convert<'py>(py: Python<'py>, value: &JsonValue<'_>) -> PyResult<Bound<'py, PyAny>> {
    match value {
        JsonValue::Null => Ok(py.None().into_bound(py)),
        JsonValue::Bool(value) => value.into_bound_py_any(py),
        JsonValue::Int(value) => value.into_bound_py_any(py),
        JsonValue::Float(value) => value.into_bound_py_any(py),
        JsonValue::Str(text) => text.into_bound_py_any(py),
        JsonValue::Array(items) => {
            let items: Vec<_> = items.iter().map(|item| convert(py, item)).collect::<PyResult<_>>()?;
            Ok(PyList::new(py, items)?.into_any())
        }
        JsonValue::Object(members) => {
            let fields = PyDict::new(py);
            members.iter().try_for_each(|(key, value)| fields.set_item(key, convert(py, value)?))?;
            Ok(fields.into_any())
        }
    }
}
