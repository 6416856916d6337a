// Shows a pack's levels with Phaser, and turns the arrow keys into the steps of rules.js.
import * as Phaser from "phaser";
import { Level, Player } from "./rules.js";

const ARROWS = { LEFT: [-1, 0], RIGHT: [1, 0], UP: [0, -1], DOWN: [0, 1] };
const SQUARE_ON_SCREEN = 48; // pixels; smaller tiles are zoomed by a whole number, up to this size
const STEP_TIME = 90; // milliseconds

const query = new URLSearchParams(location.search);
const pack = new URL((query.get("pack") ?? "pack").replace(/\/?$/, "/"), location.href);
const player = new Player();
const visited = new Map(); // by map path, so that a level stays as the player left it
let paths = []; // of all the pack's levels

function show(texts) {
  for (const [id, text] of Object.entries(texts)) {
    document.getElementById(id).textContent = text;
  }
}

function showError(error) {
  show({ name: "This pack cannot be played", message: error.message });
}

async function fetchText(url) {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`Cannot load ${url}. ?pack= must name the folder of a pack that was baked with "format tmj".`);
  }
  return response.text();
}

function mapUrl(path) {
  return new URL(`tiled${path.split("/").map(encodeURIComponent).join("/")}.tmj`, pack);
}

async function enter(path, x, y) {
  if (!visited.has(path)) {
    visited.set(path, new Level(JSON.parse(await fetchText(mapUrl(path)))));
  }
  player.arrive(visited.get(path), x, y);
}

// An image's address is also its key among Phaser's textures.
function imageUrl(image) {
  return new URL(image.split("/").map(encodeURIComponent).join("/"), mapUrl(player.level.path)).href;
}

// Which point of an object's picture its position is, such as "topleft" or "center".
function originOf(alignment = "bottomleft") {
  const along = (near, far) => (alignment.includes(near) ? 0 : alignment.includes(far) ? 1 : 0.5);
  return [along("left", "right"), along("top", "bottom")];
}

class Dungeon extends Phaser.Scene {
  preload() {
    this.load.on("loaderror", file => player.news.push(`Cannot load ${file.src}.`));
    this.load.svg("hero", "hero.svg");
    for (const tileset of player.level.json.tilesets) {
      for (const { image } of tileset.image ? [tileset] : tileset.tiles) {
        this.load.image(imageUrl(image), imageUrl(image));
      }
    }
  }

  create() {
    const { json } = player.level;
    this.map = new Phaser.Tilemaps.Tilemap(this, Phaser.Tilemaps.Parsers.Tiled.ParseJSONTiled("level", json, true));
    this.placements = new Map(this.map.tilesets.map(tileset => [tileset, this.bindTileset(tileset)]));
    this.sprites = new Map(); // by object id
    let tileLayers = 0, objectLayers = 0;
    for (const layer of json.layers) {
      if (layer.type === "tilelayer") {
        this.drawTiles(tileLayers++).setVisible(layer.visible).setAlpha(layer.opacity);
      } else if (layer.type === "objectgroup") {
        const { objects } = this.map.objects[objectLayers++];
        objects.filter(object => layer.visible && object.visible && object.gid).forEach(this.drawObject, this);
      }
    }
    const { x, y } = this.playerCentre();
    this.hero = this.add.image(x, y, "hero").setDisplaySize(this.map.tileHeight, this.map.tileHeight);
    this.cameras.main.setZoom(Math.max(1, Math.floor(SQUARE_ON_SCREEN / this.map.tileHeight))).startFollow(this.hero);
    this.listenToArrows();
    this.refresh();
  }

  // Gives a tileset its image, and returns what the map says of it. Phaser makes a
  // tileset of each image in a collection, and names it after the image.
  bindTileset(tileset) {
    const source = player.level.json.tilesets.filter(({ firstgid }) => firstgid <= tileset.firstgid).pop();
    tileset.setImage(this.textures.get(imageUrl(source.image ?? tileset.name)));
    tileset.tileOffset.set(0, 0); // Phaser's two renderers disagree on what this means
    return { offset: source.tileoffset ?? { x: 0, y: 0 }, origin: originOf(source.objectalignment) };
  }

  drawTiles(index) {
    const layer = this.map.createLayer(index, this.map.tilesets).setCullPadding(4, 4);
    // Tiled stands a tile of any size on the bottom left corner of its square.
    for (const tile of layer.layer.data.flat().filter(Boolean)) {
      const { offset } = this.placements.get(tile.tileset);
      tile.pixelX = tile.x * this.map.tileWidth + offset.x;
      tile.pixelY = (tile.y + 1) * this.map.tileHeight - tile.tileset.tileHeight + offset.y;
    }
    return layer;
  }

  drawObject(object) {
    const tileset = this.map.tilesets.find(candidate => candidate.containsTileIndex(object.gid));
    const { image: texture, tileWidth, tileHeight } = tileset;
    const corner = tileset.getTileTextureCoordinates(object.gid);
    const frame = `${corner.x},${corner.y}`;
    texture.add(frame, 0, corner.x, corner.y, tileWidth, tileHeight);
    texture.firstFrame = "__BASE"; // the next level's tileset must still see the whole image
    const { offset, origin } = this.placements.get(tileset);
    const sprite = this.add.image(object.x + offset.x, object.y + offset.y, texture, frame)
      .setOrigin(...origin).setDisplaySize(object.width, object.height).setAngle(object.rotation)
      .setFlip(object.flippedHorizontal, object.flippedVertical);
    this.sprites.set(object.id, sprite);
  }

  // Where steps may be diagonal, a tap counts when it ends, so that a second arrow can join it.
  listenToArrows() {
    const keys = this.input.keyboard.addKeys(Object.keys(ARROWS).join(), true, true);
    let isTapped = false;
    const stepWithHeld = name => {
      const held = Object.keys(ARROWS).filter(other => other === name || keys[other].isDown);
      isTapped = false;
      this.step(...held.map(other => ARROWS[other]).reduce(([x, y], [dx, dy]) => [x + dx, y + dy]));
    };
    for (const [name, key] of Object.entries(keys)) {
      key.on("down", (_, event) => {
        if (player.level.moves === 4) {
          this.step(...ARROWS[name]);
        } else if (event.repeat) {
          stepWithHeld(name);
        } else {
          isTapped = true;
        }
      });
      key.on("up", () => isTapped && stepWithHeld(name));
    }
  }

  step(dx, dy) {
    const exit = player.step(dx, dy);
    if (exit && paths.includes(exit.target_map)) {
      this.input.keyboard.removeAllKeys(true);
      enter(exit.target_map, exit.target_x, exit.target_y).then(() => this.scene.restart()).catch(showError);
      return;
    }
    if (exit) {
      player.news.push(`This way leads out of the pack, to ${exit.target_map}.`);
    }
    this.tweens.killTweensOf(this.hero);
    this.tweens.add({ targets: this.hero, ...this.playerCentre(), duration: STEP_TIME });
    this.refresh();
  }

  playerCentre() {
    return { x: (player.x + 0.5) * this.map.tileWidth, y: (player.y + 0.5) * this.map.tileHeight };
  }

  refresh() {
    const { name, things } = player.level;
    for (const thing of things.filter(({ done }) => done)) {
      this.sprites.get(thing.id)?.setAlpha(["chest", "lever"].includes(thing.role) ? 0.4 : 0);
    }
    const chests = things.filter(({ role }) => role === "chest");
    show({
      name,
      square: `${player.x},${player.y}`,
      steps: player.steps,
      chests: `${chests.filter(({ done }) => done).length} of ${chests.length}`,
      keys: player.keys.map(key => key.name).join(", "),
      message: player.news.join("\n"),
    });
  }
}

// A level is named by its map path, or as CHAIN:NUMBER.
function firstPath() {
  const name = query.get("level") ?? paths[0];
  const path = paths.find(each => each === name || each.endsWith(`/${name.replace(":", "/level")}`));
  if (!path) {
    throw new Error(`The pack has no level ${name}. ?level= takes one such as ${paths[0]}.`);
  }
  return path;
}

async function start() {
  const index = await fetchText(new URL("levels.jsonl", pack));
  paths = index.trim().split("\n").map(line => JSON.parse(line).path);
  await enter(firstPath());
  player.news.push("Walk with the arrow keys.");
  new Phaser.Game({
    scene: Dungeon,
    scale: { parent: "game", mode: Phaser.Scale.RESIZE },
    backgroundColor: "#120c1c",
    pixelArt: true,
    audio: { noAudio: true },
    banner: false,
  });
}

start().catch(showError);
