// The part of the system's kits that the project uses, with the signatures of API level 12.

declare module '@kit.LocalizationKit' {
  export namespace resourceManager {
    interface RawFileDescriptor { fd: number; offset: number; length: number }
    interface ResourceManager {
      getRawFdSync(path: string): RawFileDescriptor;
      closeRawFdSync(path: string): void;
    }
  }
}
