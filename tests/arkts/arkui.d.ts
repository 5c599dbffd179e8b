// The part of ArkUI that the project uses, with the signatures of API level 12.

declare const Component: ClassDecorator;
declare const Entry: ClassDecorator;
declare const State: PropertyDecorator;

declare enum TouchType { Down, Up, Move, Cancel }
declare interface TouchObject { type: TouchType; id: number; x: number; y: number }
declare interface TouchEvent { type: TouchType; touches: TouchObject[]; changedTouches: TouchObject[] }

declare class CommonMethod<T> {
  onTouch(event: (event: TouchEvent) => void): T;
}

declare class CustomComponent extends CommonMethod<CustomComponent> {
  build(): void;
  aboutToAppear?(): void;
  aboutToDisappear?(): void;
  onPageShow?(): void;
  onPageHide?(): void;
}

declare class StackAttribute extends CommonMethod<StackAttribute> {}
declare const Stack: () => StackAttribute;
declare class TextAttribute extends CommonMethod<TextAttribute> {}
declare const Text: (content?: string) => TextAttribute;

declare enum XComponentType { SURFACE, COMPONENT, TEXTURE, NODE }
declare interface SurfaceRect { offsetX?: number; offsetY?: number; surfaceWidth: number; surfaceHeight: number }
declare class XComponentController {
  constructor();
  onSurfaceCreated(surfaceId: string): void;
  onSurfaceChanged(surfaceId: string, rect: SurfaceRect): void;
  onSurfaceDestroyed(surfaceId: string): void;
}
declare class XComponentAttribute extends CommonMethod<XComponentAttribute> {}
declare interface XComponentInterface {
  (value: { id: string; type: XComponentType; libraryname?: string; controller?: XComponentController }): XComponentAttribute;
  (options: { type: XComponentType; controller: XComponentController }): XComponentAttribute;
}
declare const XComponent: XComponentInterface;
