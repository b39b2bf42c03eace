//! The 3D preview of a model. Only its pages run a script, which the hub itself serves.

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use maud::{Markup, html};

use crate::pages::Language;

const VIEWER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/model-viewer.js"));
const VIEWER_PATH: &str = concat!("/model-viewer-", env!("MODEL_VIEWER_VERSION"), ".js");
const JAVASCRIPT: &str = "text/javascript; charset=utf-8";
/// The viewer styles its own elements, has some WebAssembly inside, and unpacks textures to blobs.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; \
                      img-src 'self' blob: data:; connect-src 'self' blob: data:; form-action 'self'; base-uri 'none'; \
                      frame-ancestors 'none'";

/// Whether the build found the viewer.
pub(crate) fn has_preview() -> bool {
    !VIEWER.is_empty()
}

pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let viewer = ([(CONTENT_TYPE, JAVASCRIPT), (CACHE_CONTROL, "public, max-age=86400")], VIEWER);
    Router::new()
        .route(VIEWER_PATH, get(async move || viewer))
        .route("/preview.js", get(async || ([(CONTENT_TYPE, JAVASCRIPT)], include_str!("preview.js"))))
}

/// Relaxes the content security policy, for a page that has a [`preview`].
pub(crate) fn allow_preview(page: impl IntoResponse) -> Response {
    ([(CONTENT_SECURITY_POLICY, POLICY)], page).into_response()
}

/// The preview of the model at `url`.
pub(super) fn preview(language: Language, url: &str) -> Markup {
    if !has_preview() {
        return absent(language.pick("This hub was built without 3D previews.", "此站点未内置 3D 预览。"));
    }
    html! {
        .stage {
            model-viewer src=(url) alt=(language.pick("The avatar, in 3D", "形象的 3D 预览")) auto-rotate auto-rotate-delay="0"
                rotation-per-second="30deg" camera-controls touch-action="pan-y" interaction-prompt="none" autoplay
                shadow-intensity="1" loading="eager" {}
            p.faint hidden { (language.pick("This model cannot be drawn here.", "无法在此显示该模型。")) }
            noscript { p.faint { (language.pick("The preview needs JavaScript.", "预览需要 JavaScript。")) } }
        }
        script type="module" src="/preview.js" {}
        script type="module" src=(VIEWER_PATH) {}
    }
}

pub(super) fn absent(why: &str) -> Markup {
    html! { .stage { p.faint { (why) } } }
}
