import { NativeView, ViewEvent } from 'glintkit';

@Entry
@Component
struct LibraryNamePage {
  @State status: string = '';
  private view: NativeView = new NativeView();

  aboutToAppear(): void {
    this.view.bindComponent('scan');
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

  aboutToDisappear(): void {
    this.view.dispose();
  }

  build() {
    Stack() {
      XComponent({ id: 'scan', type: XComponentType.SURFACE, libraryname: 'glintkit' })
      Text(this.status)
    }
  }
}
