/** Points in order of time. When there are too many, neighbours are merged. */
export class Series<Point> {
  points: Point[] = [];
  private widthMs = 1;

  constructor(
    private readonly limit: number,
    private readonly timeOf: (point: Point) => number,
    private readonly absorb: (into: Point, later: Point) => void,
  ) {}

  add(point: Point): void {
    this.place(point);
    while (this.points.length > this.limit) {
      const { points } = this;
      this.points = [];
      this.widthMs *= 2;
      for (const each of points) this.place(each);
    }
  }

  private place(point: Point): void {
    const last = this.points[this.points.length - 1];
    if (last && this.slotOf(last) === this.slotOf(point)) this.absorb(last, point);
    else this.points.push(point);
  }

  private slotOf(point: Point): number {
    return Math.floor(this.timeOf(point) / this.widthMs);
  }
}
