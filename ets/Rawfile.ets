import { resourceManager } from '@kit.LocalizationKit';
import { NativeView, SplatOptions } from 'libglintkit.so';

/** Loads a scan from the app's rawfile folder, straight out of the package, and resolves to its id. */
export async function loadRawfile(
  view: NativeView,
  resources: resourceManager.ResourceManager,
  path: string,
  options: SplatOptions = {}
): Promise<number> {
  const range: resourceManager.RawFileDescriptor = resources.getRawFdSync(path);
  try {
    return view.loadSplats({ fd: range.fd, offset: range.offset, length: range.length, name: path }, options);
  } finally {
    resources.closeRawFdSync(path);
  }
}
