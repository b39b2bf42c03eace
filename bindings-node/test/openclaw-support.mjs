import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import * as clawmark from "clawmark";

/** A home folder with a publisher's public key and three skills, which is removed when the test ends. */
export function publisher(test) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "clawmark-")));
  test.after(() => rmSync(home, { recursive: true, maxRetries: 5 }));
  const [key, pem] = [join(home, "signing.pem"), join(home, "publisher.pem")];
  writeFileSync(pem, clawmark.newSkillKey(key));
  const skill = (name, isSigned) => {
    const folder = join(home, name);
    mkdirSync(folder);
    writeFileSync(join(folder, "SKILL.md"), `---\nname: ${name}\ndescription: Greets.\n---\nSay hello.\n`);
    if (isSigned) clawmark.signSkill(folder, { signingKey: pathToFileURL(key) });
    return folder;
  };
  const [good, tampered, unsigned] = [skill("good", true), skill("tampered", true), skill("unsigned", false)];
  appendFileSync(join(tampered, "SKILL.md"), "Say goodbye too.\n");
  return { home, pem, good, tampered, unsigned };
}
