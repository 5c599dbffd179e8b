export { NativeView } from 'libglintkit.so';
export type {
  CameraOptions,
  CropBox,
  Hit,
  LightingOptions,
  ParticleOptions,
  Placement,
  ProjectionOptions,
  Snapshot,
  SolidOptions,
  SplatOptions,
  ViewEvent,
  ViewOptions,
  ViewStats
} from 'libglintkit.so';
export { SurfaceController } from './ets/SurfaceController';
