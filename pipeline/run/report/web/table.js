// A table that sorts by any column, and that shows a long list a part at a time.
/* global html, formatNumber */
/* exported Table */
"use strict";

const ROWS_AT_A_TIME = 500;
const COLLATOR = new Intl.Collator("en", { numeric: true });

class Table {
  // A column has a `title`, a `value` for each row and, if that is not to be shown as it is, a
  // `cell`. Columns that are not `isText` hold numbers.
  constructor(label, columns) {
    Object.assign(this, { columns, rows: [], sortedBy: null, direction: 1, limit: ROWS_AT_A_TIME });
    this.heads = columns.map((column) => html("th", { scope: "col", class: column.isText ? null : "number" },
      html("button", { click: () => this.sortBy(column) }, column.title)));
    this.body = html("tbody");
    this.more = html("button", { click: () => this.showMore() });
    this.element = html("div", { class: "table card" },
      html("table", { "aria-label": label }, html("thead", {}, html("tr", {}, this.heads)), this.body),
      this.more);
  }

  setRows(rows) {
    this.rows = rows;
    this.limit = ROWS_AT_A_TIME;
    this.render();
  }

  sortBy(column) {
    const firstDirection = column.isText ? 1 : -1;
    this.direction = this.sortedBy === column ? -this.direction : firstDirection;
    this.sortedBy = column;
    const order = this.direction > 0 ? "ascending" : "descending";
    this.heads.forEach((head, i) => head.setAttribute("aria-sort", this.columns[i] === column ? order : "none"));
    this.render();
  }

  showMore() {
    const firstNew = this.limit;
    this.limit += ROWS_AT_A_TIME;
    this.render();
    this.body.rows[firstNew].querySelector("a").focus();
  }

  sortedRows() {
    if (!this.sortedBy) {
      return this.rows;
    }
    const { value, isText } = this.sortedBy;
    const compare = isText ? COLLATOR.compare : (a, b) => a - b;
    return this.rows.map((row) => [value(row), row])
      .sort(([a], [b]) => compare(a, b) * this.direction).map(([, row]) => row);
  }

  render() {
    const cellOf = ({ cell, value, isText }, row) => {
      const plain = () => (isText ? value(row) : formatNumber(value(row)));
      return html("td", { class: isText ? null : "number" }, cell ? cell(row) : plain());
    };
    this.body.replaceChildren(...this.sortedRows().slice(0, this.limit)
      .map((row) => html("tr", {}, this.columns.map((column) => cellOf(column, row)))));
    this.more.hidden = this.rows.length <= this.limit;
    this.more.textContent = `Show more of the ${formatNumber(this.rows.length)}`;
  }
}
