// What a step does. These are the rules under which dungeonpack proves a level, read from the
// level's Tiled JSON alone. Nothing here knows of Phaser.

const COMPASS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

function propertiesOf(owner) {
  return Object.fromEntries((owner.properties ?? []).map(({ name, value }) => [name, value]));
}

// A thing is an object that the baker placed, with its properties as fields. `done` is set once it
// has been opened, taken, pulled or defeated. In packs of generator 1, `type` holds the role.
function thingFrom(object) {
  return { role: object.type, name: object.name || object.type, ...propertiesOf(object), id: object.id, done: false };
}

function covers(thing, x, y) {
  return x >= thing.square_x && x < thing.square_x + (thing.squares_wide ?? 1) &&
    y >= thing.square_y && y < thing.square_y + (thing.squares_high ?? 1);
}

export class Level {
  constructor(json) {
    const { name, path, moves = 8, entry_x: x, entry_y: y } = propertiesOf(json);
    Object.assign(this, { json, name, path, moves, entry: { x, y } });
    this.walls = json.layers.find(layer => layer.name === "walls").data;
    this.things = json.layers.flatMap(layer => layer.objects ?? []).map(thingFrom)
      .filter(thing => "square_x" in thing);
  }

  isWall(x, y) {
    const { width, height } = this.json;
    return x < 0 || y < 0 || x >= width || y >= height || this.walls[y * width + x] !== 0;
  }

  isStep(dx, dy) {
    return this.moves === 8 ? Math.max(Math.abs(dx), Math.abs(dy)) === 1 : Math.abs(dx) + Math.abs(dy) === 1;
  }

  thingsAt(x, y) {
    return this.things.filter(thing => !thing.done && !thing.holder && covers(thing, x, y));
  }

  openGates(wire) {
    for (const gate of this.things.filter(thing => thing.role === "gate" && thing.wire === wire)) {
      gate.done = true;
    }
  }

  // Locked doors that touch and share a code are one lock.
  unlock(door) {
    door.locked = false;
    for (const other of this.things) {
      if (other.role === "door" && other.locked && other.lock_code === door.lock_code &&
          this.isStep(other.square_x - door.square_x, other.square_y - door.square_y)) {
        other.done = true;
        this.unlock(other);
      }
    }
  }
}

export class Player {
  constructor() {
    this.keys = []; // kept from level to level, since a quest's keys lie far from its locks
    this.steps = 0;
    this.news = []; // what the last step led to, in sentences
  }

  // A square of -1, -1 is the level's entry.
  arrive(level, x = -1, y = -1) {
    Object.assign(this, { level }, x < 0 ? level.entry : { x, y });
  }

  // Returns the exit that the player stepped on, if any.
  step(dx, dy) {
    const x = this.x + dx, y = this.y + dy;
    const things = this.level.thingsAt(x, y);
    this.news = [];
    if (!this.level.isStep(dx, dy) || this.level.isWall(x, y) || things.some(thing => this.isBarredBy(thing, dx, dy))) {
      return undefined;
    }
    Object.assign(this, { x, y, steps: this.steps + 1 });
    // Chests come last, since a chest's key may lie on the same square.
    things.sort((a, b) => (a.role === "chest") - (b.role === "chest")).forEach(thing => this.meet(thing));
    return things.find(thing => thing.role === "exit");
  }

  keyFor(lock) {
    return this.keys.find(key => key.lock_code === lock.lock_code);
  }

  isBarredBy(thing, dx, dy) {
    if (thing.role === "door" && thing.locked && !this.keyFor(thing)) {
      this.news.push(thing.message ?? "The door is locked.");
    } else if (thing.role === "gate") {
      this.news.push("The gate is shut. There must be a lever.");
    } else if (thing.role === "oneway" && String(COMPASS[thing.direction]) !== String([dx, dy])) {
      this.news.push(`This way leads only ${thing.direction}.`);
    } else {
      return false;
    }
    return true;
  }

  meet(thing) {
    switch (thing.role) {
    case "door":
      this.openDoor(thing);
      break;
    case "chest":
      if (thing.locked && !this.keyFor(thing)) {
        this.news.push("The chest is locked.");
        return;
      }
      this.finish(thing, `You open the chest: ${thing.contents ?? "nothing much"}.`);
      break;
    case "key":
      this.keys.push(...Array(thing.quantity ?? 1).fill(thing));
      this.finish(thing, `You take the ${thing.name}.`);
      break;
    case "item":
      this.finish(thing, `You take the ${thing.name}.`);
      break;
    case "monster":
      this.finish(thing, `Defeated: ${thing.name}.`); // a real game starts its fight here
      break;
    case "trap":
      this.finish(thing, "A trap springs!");
      break;
    case "lever":
      this.level.openGates(thing.wire);
      this.finish(thing, "You pull the lever.");
      break;
    case "sign":
      this.news.push((thing.message ?? "The sign is blank.").trim());
      break;
    }
    this.level.things.filter(held => held.holder === thing.id && !held.done).forEach(held => this.meet(held));
  }

  openDoor(door) {
    if (door.locked) {
      const key = this.keyFor(door);
      if (!door.keeps_key && !key.keeps_key) {
        this.keys.splice(this.keys.indexOf(key), 1);
      }
      this.level.unlock(door);
      this.news.push(`The ${key.name} opens the door.`);
    }
    this.finish(door, door.hidden ? "You find a hidden door." : "The door swings open.");
  }

  finish(thing, sentence) {
    thing.done = true;
    this.news.push(sentence);
  }
}
