import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../python/useAnswer.ts";
import { Action } from "../ui/Action.tsx";
import { Choice } from "../ui/Choice.tsx";
import { CopyField } from "../ui/CopyField.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { download, downloadPdn } from "../ui/download.ts";
import { notifyError } from "../ui/notices.ts";
import type { Desk } from "./desk.ts";
import { shareLink } from "./links.ts";
import { drawDiagram, packPdn } from "./requests.ts";
import { lineTo } from "./tree.ts";
import { players, t } from "./words.ts";

const SVG = "image/svg+xml";
const PIXELS = { svg: 400, png: 1200 };

async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:${SVG},${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

export function Share({ desk: { tree, node, bottom }, onClose }: { desk: Desk; onClose: () => void }) {
  const [forPrint, setForPrint] = useState(false);
  const { result: packed } = useAnswer(packPdn, { text: tree.text });
  const { fen } = node.after;

  async function saveDiagram(format: "svg" | "png"): Promise<void> {
    const svg = await drawDiagram({ line: lineTo(tree, node), bottom, for_print: forPrint, size: PIXELS[format] });
    if (format === "svg") download("diagram.svg", svg, SVG);
    else download("diagram.png", await toPng(svg), "image/png");
  }

  return (
    <Dialog title={t("share")} onClose={onClose}>
      <CopyField label={t("gameLink")} text={packed ? shareLink({ pdn: packed }) : ""} />
      <CopyField label={t("positionLink")} text={shareLink({ fen, rules: tree.rules === "idf" ? "idf" : null })} />
      <CopyField label="FEN" text={fen} />
      <Action icon={Download} label={t("downloadPdn")} to={() => downloadPdn(players(tree.heading), tree.text)} />
      <Choice
        label={t("diagram")}
        value={forPrint}
        options={[
          [false, t("diagram.color")],
          [true, t("diagram.print")],
        ]}
        onChange={setForPrint}
      />
      <div class="row fill">
        <Action icon={Download} label="PNG" to={() => saveDiagram("png").catch(notifyError)} />
        <Action icon={Download} label="SVG" to={() => saveDiagram("svg").catch(notifyError)} />
      </div>
    </Dialog>
  );
}
