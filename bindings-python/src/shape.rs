//! Builds the typed result straight from an answer's JSON.
//!
//! Parsing it into dictionaries and converting those in Python would take a fifth as long as verifying a small bundle.

use jiter::{Jiter, JiterError, NumberAny, NumberInt, Peek};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

/// How the JSON of one type becomes a value of that type. A list has the shape of its items.
#[pyclass(frozen)]
pub(crate) struct Shape {
    /// For a string, parses it. For an object, takes no argument and returns an empty record.
    build: Py<PyAny>,
    fields: Vec<Field>,
}

struct Field {
    key: String,
    name: Py<PyString>,
    shape: Option<Py<Shape>>,
}

#[pymethods]
impl Shape {
    #[new]
    fn new(py: Python<'_>, build: Py<PyAny>, fields: Vec<(String, Option<Py<Self>>)>) -> Self {
        let field = |(key, shape): (String, _)| Field { name: PyString::intern(py, &key).unbind(), key, shape };
        Self { build, fields: fields.into_iter().map(field).collect() }
    }
}

/// Reads `{"result": …}` or `{"error": …}` as whether it is a result, and its value. Only a result has the `shape`.
pub(crate) fn read_answer<'py>(
    py: Python<'py>,
    text: &str,
    shape: Option<&Shape>,
) -> PyResult<(bool, Bound<'py, PyAny>)> {
    let mut reader = Reader { py, json: Jiter::new(text.as_bytes()) };
    let is_result = reader.json.next_object().map_err(invalid)? == Some("result");
    let first = reader.json.peek().map_err(invalid)?;
    Ok((is_result, reader.value(first, shape.filter(|_| is_result))?))
}

struct Reader<'py, 'j> {
    py: Python<'py>,
    json: Jiter<'j>,
}

impl<'py> Reader<'py, '_> {
    fn value(&mut self, first: Peek, shape: Option<&Shape>) -> PyResult<Bound<'py, PyAny>> {
        let py = self.py;
        match first {
            Peek::Null => self.json.known_null().map(|()| py.None().into_bound(py)).map_err(invalid),
            Peek::True | Peek::False => self.json.known_bool(first).map_err(invalid)?.into_bound_py_any(py),
            Peek::String => {
                let text = PyString::new(py, self.json.known_str().map_err(invalid)?).into_any();
                shape.map_or(Ok(text.clone()), |shape| shape.build.bind(py).call1((text,)))
            }
            Peek::Array => self.list(shape),
            Peek::Object => self.object(shape),
            _ => match self.json.known_number(first).map_err(invalid)? {
                NumberAny::Int(NumberInt::Int(number)) => number.into_bound_py_any(py),
                NumberAny::Float(number) => number.into_bound_py_any(py),
            },
        }
    }

    fn list(&mut self, shape: Option<&Shape>) -> PyResult<Bound<'py, PyAny>> {
        let (items, mut next) = (PyList::empty(self.py), self.json.known_array().map_err(invalid)?);
        while let Some(first) = next {
            items.append(self.value(first, shape)?)?;
            next = self.json.array_step().map_err(invalid)?;
        }
        Ok(items.into_any())
    }

    /// A record if there is a shape, and otherwise a dictionary.
    fn object(&mut self, shape: Option<&Shape>) -> PyResult<Bound<'py, PyAny>> {
        let py = self.py;
        let record = shape.map(|shape| shape.build.bind(py).call0()).transpose()?;
        let members = match &record {
            Some(record) => record.getattr(intern!(py, "__dict__"))?.cast_into()?,
            None => PyDict::new(py),
        };
        let mut next = self.json.known_object().map_err(invalid)?;
        while let Some(key) = next {
            let field = shape.and_then(|shape| shape.fields.iter().find(|field| field.key == key));
            let name = field.map_or_else(|| PyString::new(py, key), |field| field.name.bind(py).clone());
            let first = self.json.peek().map_err(invalid)?;
            members.set_item(name, self.value(first, field.and_then(|field| Some(field.shape.as_ref()?.get())))?)?;
            next = self.json.next_key().map_err(invalid)?;
        }
        Ok(record.unwrap_or(members.into_any()))
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it is passed to `map_err`")]
fn invalid(error: JiterError) -> PyErr {
    PyRuntimeError::new_err(error.to_string())
}
