//! The overlay's lines, rings and washes, as one mesh. Labels are drawn by egui.

use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;

use super::{Depth, colour, to_world};
use crate::draw::marks::{Marks, Shape};
use crate::game::camera::MapView;
use crate::game::sets::FrameSystems;
use crate::game::simulation::Clock;
use crate::game::simulation::RenderSnapshot;

const RING_SIDES: u16 = 20;
const THINNEST_PIXELS: f32 = 1.3;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_mesh)
        .add_systems(Update, build_mesh.in_set(FrameSystems::Draw));
}

/// Marks that the window adds to the first lane's, such as the editor's handles.
#[derive(Resource, Default)]
pub struct ExtraMarks(pub Marks);

impl ExtraMarks {
    /// Its marks and those of `snapshot`, each set with the origin of its lane.
    pub fn with_lanes<'a>(
        &'a self,
        snapshot: &'a RenderSnapshot,
    ) -> impl Iterator<Item = (Vec2, &'a Marks)> {
        let lanes = snapshot
            .lanes
            .iter()
            .enumerate()
            .map(|(lane, shown)| (snapshot.layout.origin(lane), &shown.marks));
        lanes.chain([(Vec2::ZERO, &self.0)])
    }
}

#[derive(Component)]
struct MarksMesh;

#[derive(Default)]
struct Quads {
    corners: Vec<[f32; 3]>,
    colours: Vec<[f32; 4]>,
}

impl Quads {
    fn add(&mut self, corners: [Vec2; 4], colour: [f32; 4]) {
        self.corners
            .extend(corners.map(|corner| to_world(corner, Depth::Ground).to_array()));
        self.colours.extend([colour; 4]);
    }

    fn add_shape(
        &mut self,
        shape: &Shape,
        origin: Vec2,
        colour: [f32; 4],
        phase: f32,
        thinnest: f32,
    ) {
        match *shape {
            Shape::Line { ends, width } => {
                let [from, to] = ends.map(|end| origin + Vec2::from(end.at(phase)));
                let side = (to - from).normalize_or_zero().perp() * width.max(thinnest) / 2.0;
                self.add([from + side, to + side, to - side, from - side], colour);
            }
            Shape::Ring {
                centre,
                radius,
                width,
            } => {
                let centre = origin + Vec2::from(centre.at(phase));
                let half = width.max(thinnest) / 2.0;
                for side in 0..RING_SIDES {
                    let [a, b] = [side, side + 1].map(|index| {
                        Vec2::from_angle(TAU * f32::from(index) / f32::from(RING_SIDES))
                    });
                    self.add(
                        [
                            a * (radius + half),
                            b * (radius + half),
                            b * (radius - half),
                            a * (radius - half),
                        ]
                        .map(|offset| centre + offset),
                        colour,
                    );
                }
            }
            Shape::Fill(area) => {
                let [min, max] = [area.min, area.max]
                    .map(|tile| origin + Vec2::new(tile.x.into(), tile.y.into()));
                self.add(
                    [
                        min,
                        Vec2::new(max.x + 1.0, min.y),
                        max + 1.0,
                        Vec2::new(min.x, max.y + 1.0),
                    ],
                    colour,
                );
            }
            Shape::Label(..) => {}
        }
    }

    fn into_mesh(self) -> Mesh {
        let indices = (0..self.corners.len() as u32)
            .step_by(4)
            .flat_map(|first| [0, 1, 2, 0, 2, 3].map(|index| first + index));
        Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::default(),
        )
        .with_inserted_indices(Indices::U32(indices.collect()))
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.corners)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
    }
}

/// A mesh may not be empty, so each starts with a quad that covers nothing.
fn no_quads() -> Quads {
    Quads {
        corners: vec![[0.0; 3]; 4],
        colours: vec![[0.0; 4]; 4],
    }
}

fn spawn_mesh(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let material = materials.add(ColorMaterial {
        alpha_mode: AlphaMode2d::Blend,
        ..default()
    });
    commands.spawn((
        MarksMesh,
        Mesh2d(meshes.add(no_quads().into_mesh())),
        MeshMaterial2d(material),
        NoFrustumCulling,
    ));
}

fn build_mesh(
    entity: Single<(&Mesh2d, &mut Transform), With<MarksMesh>>,
    mut meshes: ResMut<Assets<Mesh>>,
    snapshot: Res<RenderSnapshot>,
    extra: Res<ExtraMarks>,
    clock: Res<Clock>,
    view: Res<MapView>,
) {
    let mut quads = no_quads();
    for (origin, marks) in extra.with_lanes(&snapshot) {
        for (shape, tint) in &marks.0 {
            // The screen blends in linear light, where a faint mark on dark ground looks far stronger than in a PNG.
            let tint = colour(*tint).to_linear();
            quads.add_shape(
                shape,
                origin,
                tint.with_alpha(tint.alpha.powf(1.5)).to_f32_array(),
                clock.phase(),
                THINNEST_PIXELS / view.zoom,
            );
        }
    }
    let (mesh, mut transform) = entity.into_inner();
    _ = meshes.insert(&mesh.0, quads.into_mesh());
    transform.translation = to_world(
        Vec2::ZERO,
        if view.shows_tiles() {
            Depth::NearMarks
        } else {
            Depth::FarMarks
        },
    );
}
