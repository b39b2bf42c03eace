//! What we check of a model's JSON: its version, and that every length and index is within bounds.

use super::external::inline_data;
use super::{limits, malformed};
use crate::json::{Object, Trail, Value};
use crate::{Code, Reason};

/// These keep a view's compressed bytes in one buffer, and name another that holds nothing.
const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
const TRIANGLES: u64 = 4;
const TRIANGLE_STRIP: u64 = 5;
const TRIANGLE_FAN: u64 = 6;

pub(super) struct Counts {
    pub(super) triangles: u64,
    pub(super) materials: u64,
    pub(super) animations: u64,
}

/// Checks a model whose binary chunk has `bin_len` bytes. Each step needs the one before, so the first fault ends it.
pub(super) fn check(json: &Object, bin_len: Option<u64>) -> Result<Counts, Reason> {
    let root = Node { object: json, trail: Trail::Root };
    check_version(&root.child("asset")?.ok_or_else(|| root.fault("asset", "is missing"))?)?;
    let buffers = root.each("buffers", |index, buffer| buffer_len(buffer, bin_len.filter(|_| index == 0)))?;
    let views = root.each("bufferViews", |_, view| View::read(view, &buffers))?;
    let accessors = root.each("accessors", |_, accessor| accessor_count(accessor, &views))?;
    root.each("images", |_, image| image.text("uri").and(image.refer("bufferView", &views)).map(drop))?;
    let meshes = root.each("meshes", |_, mesh| {
        Ok(mesh.each("primitives", |_, primitive| triangles(primitive, &accessors))?.into_iter().sum::<u64>())
    })?;
    let count = |key| root.each(key, |_, _| Ok(())).map(|items| items.len() as u64);
    Ok(Counts { triangles: meshes.into_iter().sum(), materials: count("materials")?, animations: count("animations")? })
}

fn check_version(asset: &Node<'_>) -> Result<(), Reason> {
    let version = |key| {
        let number = |digits: &str| digits.parse::<u32>().ok().filter(|_| !digits.starts_with('+'));
        let parts = asset.text(key)?.and_then(|text| text.split_once('.'));
        let parsed = parts.and_then(|(major, minor)| Some((number(major)?, number(minor)?)));
        parsed.ok_or_else(|| asset.fault(key, "must be a version such as \"2.0\""))
    };
    let unsupported = |key, (major, minor)| {
        let reason = Reason::new(Code::AvatarUnsupportedVersion, "The model needs a version of glTF other than 2.0.");
        Err(reason.at(asset.pointer(key)).found(format_args!("{major}.{minor}")))
    };
    let stated = version("version")?;
    match asset.object.get("minVersion").map(|_| version("minVersion")).transpose()? {
        _ if stated.0 != 2 => unsupported("version", stated),
        Some(least) if least > (2, 0) => unsupported("minVersion", least),
        _ => Ok(()),
    }
}

fn buffer_len(buffer: &Node<'_>, bin_len: Option<u64>) -> Result<u64, Reason> {
    let len = buffer.required_number("byteLength")?;
    let held = match (buffer.text("uri")?, bin_len) {
        // One outside the file has a reason of its own.
        (Some(uri), _) => inline_data(uri).map_or(len, decoded_len),
        (None, Some(bin_len)) => bin_len,
        (None, None) if MESHOPT.iter().any(|name| buffer.object.given_within("extensions", name).is_some()) => len,
        (None, None) => return Err(buffer.fault("uri", "is missing, and no binary chunk stands for this buffer")),
    };
    buffer.within("byteLength", len, held, "the data that the file holds").map(|()| len)
}

fn decoded_len(data: &str) -> u64 {
    let (media_type, payload) = data.split_once(',').unwrap_or_default();
    let is_base64 = media_type.ends_with(";base64");
    (if is_base64 { payload.trim_end_matches('=').len() * 3 / 4 } else { payload.len() }) as u64
}

struct View {
    len: u64,
    stride: Option<u64>,
}

impl View {
    fn read(view: &Node<'_>, buffers: &[u64]) -> Result<Self, Reason> {
        if let Some(extensions) = view.child("extensions")? {
            for name in MESHOPT {
                extensions.child(name)?.map(|compressed| Self::len_within(&compressed, buffers)).transpose()?;
            }
        }
        // Some exporters write 0 for "tightly packed".
        Ok(Self {
            len: Self::len_within(view, buffers)?,
            stride: view.number("byteStride")?.filter(|stride| *stride > 0),
        })
    }

    fn len_within(view: &Node<'_>, buffers: &[u64]) -> Result<u64, Reason> {
        let buffer_len = view.refer("buffer", buffers)?.ok_or_else(|| view.fault("buffer", "is missing"))?;
        let len = view.required_number("byteLength")?;
        view.within("byteLength", view.number("byteOffset")?.unwrap_or(0) + len, *buffer_len, "its buffer")
            .map(|()| len)
    }
}

fn accessor_count(accessor: &Node<'_>, views: &[View]) -> Result<u64, Reason> {
    let count = accessor.required_number("count")?;
    accessor.within("count", count, limits::ACCESSOR_COUNT, "the limit")?;
    if let (Some(view), Some(others)) = (accessor.refer("bufferView", views)?, count.checked_sub(1)) {
        let size = element_size(accessor)?;
        let start_of_last = others.saturating_mul(view.stride.unwrap_or(size));
        let end = start_of_last.saturating_add(accessor.number("byteOffset")?.unwrap_or(0) + size);
        accessor.within("count", end, view.len, "its view")?;
    }
    Ok(count)
}

/// A type that an extension defines counts as the smallest that it could be.
fn element_size(accessor: &Node<'_>) -> Result<u64, Reason> {
    let component_size = match accessor.number("componentType")? {
        Some(5122 | 5123) => 2,
        Some(5125 | 5126) => 4,
        _ => 1,
    };
    let components = match accessor.text("type")? {
        Some("VEC2") => 2,
        Some("VEC3") => 3,
        Some("VEC4" | "MAT2") => 4,
        Some("MAT3") => 9,
        Some("MAT4") => 16,
        _ => 1,
    };
    Ok(component_size * components)
}

fn triangles(primitive: &Node<'_>, accessors: &[u64]) -> Result<u64, Reason> {
    let positions = primitive.child("attributes")?.map(|attributes| attributes.refer("POSITION", accessors));
    let positions = positions.transpose()?.flatten();
    let corners = primitive.refer("indices", accessors)?.or(positions).copied().unwrap_or(0);
    Ok(match primitive.number("mode")?.unwrap_or(TRIANGLES) {
        TRIANGLES => corners / 3,
        TRIANGLE_STRIP | TRIANGLE_FAN => corners.saturating_sub(2),
        _ => 0,
    })
}

/// An object of the model, and the way to it. A member may be absent, but never of the wrong type.
struct Node<'a> {
    object: &'a Object,
    trail: Trail<'a>,
}

impl<'a> Node<'a> {
    fn child<'n>(&'n self, key: &'n str) -> Result<Option<Node<'n>>, Reason> {
        let object = self.member(key, "must be an object", Value::as_object)?;
        Ok(object.map(|object| Node { object, trail: Trail::Member(&self.trail, key) }))
    }

    /// Reads each object of a list.
    fn each<T>(&self, key: &str, read: impl Fn(usize, &Node<'_>) -> Result<T, Reason>) -> Result<Vec<T>, Reason> {
        const RULE: &str = "must be a list of objects";
        let trail = Trail::Member(&self.trail, key);
        let read_item = |(index, item): (usize, &Value)| {
            let object = item.as_object().ok_or_else(|| self.fault(key, RULE))?;
            read(index, &Node { object, trail: Trail::Item(&trail, index) })
        };
        self.member(key, RULE, Value::as_array)?.unwrap_or_default().iter().enumerate().map(read_item).collect()
    }

    fn text(&self, key: &str) -> Result<Option<&'a str>, Reason> {
        self.member(key, "must be text", Value::as_str)
    }

    /// Below 2^53, so that sums of a few cannot overflow.
    fn number(&self, key: &str) -> Result<Option<u64>, Reason> {
        self.member(key, "must be a whole number from 0 to 2^53", |value| value.as_number()?.to_safe_integer())
    }

    fn required_number(&self, key: &str) -> Result<u64, Reason> {
        self.number(key)?.ok_or_else(|| self.fault(key, "is missing"))
    }

    /// The item of `list` whose index is at `key`.
    fn refer<'l, T>(&self, key: &str, list: &'l [T]) -> Result<Option<&'l T>, Reason> {
        let find = |index| usize::try_from(index).ok().and_then(|index| list.get(index));
        self.number(key)?.map(|index| find(index).ok_or_else(|| self.fault(key, "refers to nothing"))).transpose()
    }

    fn within(&self, key: &str, end: u64, bound: u64, what: &str) -> Result<(), Reason> {
        if end <= bound {
            return Ok(());
        }
        Err(self.fault(key, &format!("goes past {what}")).expected(format_args!("at most {bound}")).found(end))
    }

    fn member<T>(&self, key: &str, rule: &str, read: impl FnOnce(&'a Value) -> Option<T>) -> Result<Option<T>, Reason> {
        self.object.get(key).map(|value| read(value).ok_or_else(|| self.fault(key, rule))).transpose()
    }

    fn fault(&self, key: &str, problem: &str) -> Reason {
        malformed(format!("`{key}` {problem}.")).at(self.pointer(key))
    }

    fn pointer(&self, key: &str) -> String {
        Trail::Member(&self.trail, key).pointer()
    }
}
