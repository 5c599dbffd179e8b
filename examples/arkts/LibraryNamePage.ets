import { NativeView, ViewEvent } from 'glintkit';

let pagesOpened: number = 0;

@Entry
@Component
struct LibraryNamePage {
  @State status: string = '';
  // The id must be unique among the components that are alive.
  private componentId: string = `scan-${pagesOpened++}`;
  private view: NativeView = new NativeView();

  aboutToAppear(): void {
    this.view.bindComponent(this.componentId);
    this.view.onEvent((event: ViewEvent) => {
      this.status = event.message ?? this.status;
    });
    this.view
      .loadSplats('/data/storage/el2/base/files/shoe.sog', {
        onProgress: (done: number) => {
          this.status = `${Math.round(done * 100)}%`;
        }
      })
      .catch((error: Error) => {
        this.status = error.message;
      });
  }

  onPageShow(): void {
    this.view.resume();
  }

  onPageHide(): void {
    this.view.pause();
  }

  aboutToDisappear(): void {
    this.view.dispose();
  }

  build() {
    Stack() {
      XComponent({ id: this.componentId, type: XComponentType.SURFACE, libraryname: 'glintkit' })
      Text(this.status)
    }
  }
}
