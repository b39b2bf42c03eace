//! What we check of a model's JSON: its version, and that every length and index is within bounds.

use super::external::inline_data;
use super::limits;
use super::node::Node;
use crate::json::{JsonPath, Object, Value};
use crate::{Code, Reason};

/// These extensions keep a view's compressed bytes in one buffer, and name a second, empty buffer to unpack them into.
const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
const TRIANGLES: u64 = 4;
const TRIANGLE_STRIP: u64 = 5;
const TRIANGLE_FAN: u64 = 6;

pub(super) struct Counts {
    pub(super) triangles: u64,
    pub(super) materials: u64,
    pub(super) animations: u64,
}

/// Checks a model whose binary chunk has `bin_len` bytes. Each step needs the one before, so it stops at the first
/// error.
pub(super) fn check(json: &Object, bin_len: Option<u64>) -> Result<Counts, Reason> {
    let root = Node { object: json, json_path: JsonPath::Root };
    check_version(&root.child("asset")?.ok_or_else(|| root.reject("asset", "is missing"))?)?;
    let mut required = json.get("extensionsRequired").and_then(Value::as_array).unwrap_or_default().iter();
    let needs_meshopt = required.any(|name| name.as_str().is_some_and(|name| MESHOPT.contains(&name)));
    let buffers =
        root.each("buffers", |index, buffer| Buffer::read(buffer, bin_len.filter(|_| index == 0), needs_meshopt))?;
    let views = root.each("bufferViews", |_, view| View::read(view, &buffers))?;
    let accessors = root.each("accessors", |_, accessor| accessor_count(accessor, &views))?;
    root.each("images", |_, image| image.text("uri").and(image.refer("bufferView", &views)).map(drop))?;
    let meshes = root.each("meshes", |_, mesh| {
        Ok(mesh.each("primitives", |_, primitive| triangles(primitive, &accessors))?.into_iter().sum::<u64>())
    })?;
    let count = |key| root.each(key, |_, _| Ok(())).map(|items| items.len() as u64);
    let triangles = meshes.into_iter().sum();
    root.within("meshes", triangles, limits::COUNT, "the limit of triangles")?;
    Ok(Counts { triangles, materials: count("materials")?, animations: count("animations")? })
}

fn check_version(asset: &Node<'_>) -> Result<(), Reason> {
    let version = |key| {
        let number = |digits: &str| digits.parse::<u32>().ok().filter(|_| !digits.starts_with('+'));
        let parts = asset.text(key)?.and_then(|text| text.split_once('.'));
        let parsed = parts.and_then(|(major, minor)| Some((number(major)?, number(minor)?)));
        parsed.ok_or_else(|| asset.reject(key, "must be a version such as \"2.0\""))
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

struct Buffer {
    len: u64,
    /// The buffer has no data of its own, and is only the place where compressed views are unpacked.
    is_fallback: bool,
}

impl Buffer {
    fn read(buffer: &Node<'_>, bin_len: Option<u64>, needs_meshopt: bool) -> Result<Self, Reason> {
        let len = buffer.required_number("byteLength")?;
        let is_marked = MESHOPT.iter().any(|name| buffer.object.given_within("extensions", name).is_some());
        let (held, is_fallback) = match (buffer.text("uri")?.map(inline_data), bin_len) {
            (Some(Some((media_type, data))), _) => {
                (decoded_len(media_type, data).ok_or_else(|| buffer.reject("uri", "is not valid base64"))?, false)
            }
            // An external buffer is reported separately.
            (Some(None), _) => (len, false),
            (None, Some(bin_len)) => (bin_len, false),
            (None, None) if is_marked || needs_meshopt => (limits::UNPACKED_BYTES, true),
            (None, None) => return Err(buffer.reject("uri", "is missing, and no binary chunk stands for this buffer")),
        };
        let bound = if is_fallback { "the limit" } else { "the data that the file holds" };
        buffer.within("byteLength", len, held, bound).map(|()| Self { len, is_fallback })
    }
}

/// The decoded length of a buffer's `data:` URI. glTF allows only base64 there.
fn decoded_len(media_type: &str, data: &str) -> Option<u64> {
    let is_base64 = media_type.rsplit_once(';').is_some_and(|(_, encoding)| encoding.eq_ignore_ascii_case("base64"));
    let digits = data.trim_end_matches('=');
    (is_base64 && digits.bytes().all(|digit| digit.is_ascii_alphanumeric() || matches!(digit, b'+' | b'/')))
        .then_some(digits.len() as u64 * 3 / 4)
}

struct View {
    len: u64,
    stride: Option<u64>,
}

impl View {
    fn read(view: &Node<'_>, buffers: &[Buffer]) -> Result<Self, Reason> {
        let mut is_compressed = false;
        if let Some(extensions) = view.child("extensions")? {
            for name in MESHOPT {
                let Some(source) = extensions.child(name)? else { continue };
                Self::len_within(&source, buffers, false)?;
                // A loader allocates by these two, and not by the view's own length.
                let unpacked = source.required_number("count")?.saturating_mul(source.required_number("byteStride")?);
                source.within("count", unpacked, view.required_number("byteLength")?, "its view")?;
                is_compressed = true;
            }
        }
        // Some exporters write 0 for "tightly packed".
        let stride = view.number("byteStride")?.filter(|stride| *stride > 0);
        Ok(Self { len: Self::len_within(view, buffers, is_compressed)?, stride })
    }

    fn len_within(view: &Node<'_>, buffers: &[Buffer], is_compressed: bool) -> Result<u64, Reason> {
        let buffer = view.refer("buffer", buffers)?.ok_or_else(|| view.reject("buffer", "is missing"))?;
        if buffer.is_fallback && !is_compressed {
            return Err(view.reject("buffer", "refers to a buffer that holds nothing"));
        }
        let len = view.required_number("byteLength")?;
        view.within("byteLength", view.number("byteOffset")?.unwrap_or(0) + len, buffer.len, "its buffer").map(|()| len)
    }

    /// Checks that `count` elements fit in the view that `user` names, if it names one.
    fn check_holds(user: &Node<'_>, count: u64, element: Element, views: &[Self], blamed: &str) -> Result<(), Reason> {
        let (Some(view), Some(others)) = (user.refer("bufferView", views)?, count.checked_sub(1)) else {
            return Ok(());
        };
        let stride = view.stride.unwrap_or(element.stride);
        if stride < element.stride {
            let reason = user.reject("bufferView", "has a `byteStride` that is shorter than one element");
            return Err(reason.expected(format_args!("at least {}", element.stride)).found(stride));
        }
        let end = others.saturating_mul(stride).saturating_add(user.number("byteOffset")?.unwrap_or(0) + element.len);
        user.within(blamed, end, view.len, "its view")
    }
}

fn accessor_count(accessor: &Node<'_>, views: &[View]) -> Result<u64, Reason> {
    let (count, element) = (accessor.required_number("count")?, Element::of(accessor)?);
    accessor.within("count", count, limits::COUNT, "the limit")?;
    View::check_holds(accessor, count, element, views, "count")?;
    if let Some(sparse) = accessor.child("sparse")? {
        let changed = sparse.required_number("count")?;
        sparse.within("count", changed, count, "that of its accessor")?;
        if let Some(indices) = sparse.child("indices")? {
            View::check_holds(&indices, changed, Element::of(&indices)?, views, "bufferView")?;
        }
        if let Some(values) = sparse.child("values")? {
            View::check_holds(&values, changed, element, views, "bufferView")?;
        }
    }
    Ok(count)
}

/// The size of one element. Each column of a matrix starts at a multiple of 4, and the very last may omit its padding.
#[derive(Clone, Copy)]
struct Element {
    stride: u64,
    len: u64,
}

impl Element {
    /// A type that an extension defines is assumed to have the smallest possible size.
    fn of(accessor: &Node<'_>) -> Result<Self, Reason> {
        let component_size: u64 = match accessor.number("componentType")? {
            Some(5122 | 5123) => 2,
            Some(5125 | 5126) => 4,
            _ => 1,
        };
        let (columns, rows) = match accessor.text("type")? {
            Some("VEC2") => (1, 2),
            Some("VEC3") => (1, 3),
            Some("VEC4") => (1, 4),
            Some("MAT2") => (2, 2),
            Some("MAT3") => (3, 3),
            Some("MAT4") => (4, 4),
            _ => (1, 1),
        };
        let column = rows * component_size;
        let padded = if columns > 1 { column.next_multiple_of(4) } else { column };
        Ok(Self { stride: columns * padded, len: (columns - 1) * padded + column })
    }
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
