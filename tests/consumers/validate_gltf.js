// Prints the validator's findings for each .glb named, as one JSON object by path.
const fs = require("fs");
const validator = require("gltf-validator");

async function main() {
  const findings = {};
  for (const path of process.argv.slice(2)) {
    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)), {
      maxIssues: 0,
      // Objects are nodes without meshes, and the materials have no textures to use the UVs.
      ignoredIssues: ["NODE_EMPTY", "UNUSED_OBJECT"],
    });
    findings[path] = report.issues.messages;
  }
  console.log(JSON.stringify(findings));
}

main();
