// A table that sorts by any column, and that shows a long list a part at a time. Both choices are
// kept in the address: `sort=-route` is by Route, downward, and `rows` is how many are shown.
/* global html, formatNumber, noteInAddress */
/* exported Table */
"use strict";

const ROWS_AT_A_TIME = 500;
const COLLATOR = new Intl.Collator("en", { numeric: true });

function nameOfColumn({ title }) {
  return title.toLowerCase().match(/[a-z]+/g).join("_");
}

class Table {
  // A column has a `title`, a `value` for each row and, if that is not to be shown as it is, a
  // `cell`. Columns that are not `isText` hold numbers.
  constructor(label, columns, query) {
    const sort = query.get("sort") || "";
    this.columns = columns;
    this.sortedBy = columns.find((column) => nameOfColumn(column) === sort.replace(/^-/, ""));
    this.direction = sort.startsWith("-") ? -1 : 1;
    this.limit = Math.max(ROWS_AT_A_TIME, Number(query.get("rows")) || 0);
    this.heads = columns.map((column) => html("th", { scope: "col", class: column.isText ? null : "number" },
      html("button", { click: () => this.sortBy(column) }, column.title)));
    this.body = html("tbody");
    this.more = html("button", { click: () => this.showMore() });
    this.element = html("div", { class: "table card scrolls" },
      html("table", { "aria-label": label }, html("thead", {}, html("tr", {}, this.heads)), this.body),
      this.more);
  }

  setRows(rows) {
    this.rows = rows;
    this.render();
  }

  sortBy(column) {
    const firstDirection = column.isText ? 1 : -1;
    this.direction = this.sortedBy === column ? -this.direction : firstDirection;
    this.sortedBy = column;
    noteInAddress({ sort: (this.direction < 0 ? "-" : "") + nameOfColumn(column) });
    this.render();
    this.element.scrollTop = 0;
  }

  showMore() {
    const firstNew = this.body.rows.length;
    this.limit = firstNew + ROWS_AT_A_TIME;
    noteInAddress({ rows: this.limit });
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
    const order = this.direction > 0 ? "ascending" : "descending";
    this.heads.forEach((head, i) => head.setAttribute("aria-sort", this.columns[i] === this.sortedBy ? order : "none"));
    this.body.replaceChildren(...this.sortedRows().slice(0, this.limit)
      .map((row) => html("tr", {}, this.columns.map((column) => cellOf(column, row)))));
    this.more.hidden = this.rows.length <= this.limit;
    this.more.textContent = `Show more of the ${formatNumber(this.rows.length)}`;
  }
}
