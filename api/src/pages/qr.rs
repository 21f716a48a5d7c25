//! QR codes, drawn into the page so that a link's secret is in no request.

use std::fmt::Write;

use minijinja::{Error, ErrorKind, Value};
use qrcode::{Color, QrCode};

/// The blank margin that a scanner needs, in modules.
const MARGIN: usize = 4;

pub fn svg(text: &str) -> Result<Value, Error> {
    let code = QrCode::new(text).map_err(|error| Error::new(ErrorKind::InvalidOperation, error.to_string()))?;
    let (width, side) = (code.width(), code.width() + 2 * MARGIN);
    let mut path = String::new();
    for (y, row) in code.to_colors().chunks(width).enumerate() {
        let mut x = MARGIN;
        for run in row.chunk_by(|a, b| a == b) {
            if run[0] == Color::Dark {
                let _ = write!(path, "M{x} {}h{n}v1h-{n}z", y + MARGIN, n = run.len());
            }
            x += run.len();
        }
    }
    Ok(Value::from_safe_string(format!(
        "<svg class=\"qr\" viewBox=\"0 0 {side} {side}\" shape-rendering=\"crispEdges\" aria-hidden=\"true\">\
         <path fill=\"#fff\" d=\"M0 0h{side}v{side}H0z\"/><path fill=\"#000\" d=\"{path}\"/></svg>"
    )))
}
