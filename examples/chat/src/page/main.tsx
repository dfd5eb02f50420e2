import { createRoot } from "react-dom/client";
import { Chat } from "./chat.tsx";
import { Finance } from "./finance.tsx";

createRoot(document.querySelector("main") as Element).render(location.pathname === "/finance" ? <Finance /> : <Chat />);
