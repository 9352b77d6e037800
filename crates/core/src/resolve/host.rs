use super::{Body, Grid, Mix, Outcome, Resolver, State, grid, invertible, well_formed};
use crate::Transform;
use crate::backend::PixelRect;
use crate::digest::Digest;
use crate::host::HostDraw;

impl Resolver<'_> {
    pub(super) fn host_draw(&mut self, index: u32, state: &State<'_>, mix: Mix) -> Outcome {
        let HostDraw { token, content, bounds, segments, share, is_text } =
            self.tables.host_draws[index as usize];
        well_formed(bounds.into(), [])?;
        invertible(state.transform)?;
        let grid = if is_text { state.grid } else { Grid::OFF };
        let placed = state.transform.with_translation(grid.point(state.transform.translation()));
        // A browser's antialiasing may spill into the next pixel.
        let ink =
            grid::pixels_touching(placed.transform_rect_bbox(bounds.wide()).inflate(1.0, 1.0));
        let ink = self.cut_at_edge(ink);
        let area = self.visible(ink, state)?;
        let transform = Transform::narrow(grid::relative(placed, ink.corner()));
        let key = Digest::of(b'H').with(content.0).floats(&transform.0).region(ink - ink.corner());
        let body = Body::Host { token, transform, segments, share, is_text };
        self.add(ink, area, key, body, state, mix);
        Ok(())
    }

    /// A browser antialiases an outline differently once the canvas's edge cuts it, so a bake that
    /// must match the browser's own picture is cut in the same place.
    pub(super) fn cut_at_edge(&mut self, ink: PixelRect) -> PixelRect {
        self.cut_by_edge += u32::from(!self.view.bounds.contains(ink));
        ink.intersect(self.view.bounds)
    }
}
