<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_TW">
  <context>
    <name>carcanet</name>
    <message>
      <source>&amp;Game</source>
      <translation>遊戲(&amp;G)</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>說明(&amp;H)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>檢視(&amp;V)</translation>
    </message>
    <message>
      <source>'{name}' is announced, but does not answer at {address}. {host} should allow {program} through the firewall (on Windows, with the Wi-Fi marked Private; on Linux, TCP port {port}), or let someone else host.</source>
      <translation>看得到「{name}」，但 {address} 沒有回應。請 {host} 在防火牆允許 {program}（Windows 還要把 Wi-Fi 設為「私人」；Linux 請開放 TCP 連接埠 {port}），或改由別人建立遊戲。</translation>
    </message>
    <message>
      <source>'{text}' is not an IP address to listen on.</source>
      <translation>「{text}」不是可以監聽的 IP 位址。</translation>
    </message>
    <message>
      <source>'{text}' is not an address. Write it like 192.168.1.20:27183.</source>
      <translation>「{text}」不是位址。請寫成 192.168.1.20:27183 這樣的格式。</translation>
    </message>
    <message>
      <source>, </source>
      <translation>、</translation>
    </message>
    <message>
      <source>1 blank</source>
      <translation>1 塊異次元</translation>
    </message>
    <message>
      <source>1 castle</source>
      <translation>1 座堡壘</translation>
    </message>
    <message>
      <source>1 city</source>
      <translation>1 座城堡</translation>
    </message>
    <message>
      <source>1 farmer</source>
      <translation>1 名農夫</translation>
    </message>
    <message>
      <source>1 follower</source>
      <translation>1 個米寶</translation>
    </message>
    <message>
      <source>1 ingot</source>
      <translation>1 個金塊</translation>
    </message>
    <message>
      <source>1 knight</source>
      <translation>1 名騎士</translation>
    </message>
    <message>
      <source>1 road</source>
      <translation>1 條道路</translation>
    </message>
    <message>
      <source>1 shield</source>
      <translation>1 面盾牌</translation>
    </message>
    <message>
      <source>1 tile</source>
      <translation>1 塊版塊</translation>
    </message>
    <message>
      <source>1 vineyard</source>
      <translation>1 座葡萄園</translation>
    </message>
    <message>
      <source>2 for each of your followers in a city.</source>
      <translation>你在城堡裡的每個米寶得 2 分。</translation>
    </message>
    <message>
      <source>2 for each of your followers in a field.</source>
      <translation>你在農田裡的每個米寶得 2 分。</translation>
    </message>
    <message>
      <source>2 for each shield in the cities where you have a knight.</source>
      <translation>有你的騎士的城堡裡，每面盾牌得 2 分。</translation>
    </message>
    <message>
      <source>A bazaar brings an auction of everyone's next tile, paid in points. The auctioneer picks a tile and bids, the others bid once, and the auctioneer buys from the highest bidder or sells to them. You may bid more than you have: a score can go below zero. No bazaar opens in the last round.</source>
      <translation>市集會拍賣每個人的下一塊版塊，以分數付款。拍賣人選一塊版塊並出價，其他人各出價一次，最後拍賣人決定向最高出價者買下，或賣給對方。出價可以超過自己的分數：分數可以是負的。最後一輪不開市集。</translation>
    </message>
    <message>
      <source>A big follower, and roads and cities that pay more or nothing.</source>
      <translation>加入大米寶；道路和城堡可能加倍，也可能落空。</translation>
    </message>
    <message>
      <source>A bot finishes your turn.</source>
      <translation>由電腦替你走完這一回合。</translation>
    </message>
    <message>
      <source>A bot is playing for you.</source>
      <translation>電腦正在替你代打。</translation>
    </message>
    <message>
      <source>A bridge carries a road straight across a tile, from field to field. Build one to make your tile fit, on it or on its neighbour, or to start a road on your tile.</source>
      <translation>橋樑讓道路筆直跨過一塊版塊，從一側農田到另一側。你可以在自己的版塊或相鄰版塊上建橋，讓版塊放得下；也可以在自己的版塊上建橋，開出新的道路。</translation>
    </message>
    <message>
      <source>A chat line can have at most {most} characters.</source>
      <translation>一則訊息最多 {most} 個字。</translation>
    </message>
    <message>
      <source>A completed road pays 1 a tile, a city 2 a tile and 2 a shield, and a monastery with all eight neighbours 9. The points go to whoever has the most followers there, in full to each in a tie, and the followers come back.</source>
      <translation>完成的道路每塊 1 分；城堡每塊 2 分、每面盾牌 2 分；周圍八格都填滿的修道院 9 分。分數歸米寶最多的玩家，平手則各得全額，之後米寶回到手上。</translation>
    </message>
    <message>
      <source>A confirmed move is final.</source>
      <translation>確認之後就不能悔棋。</translation>
    </message>
    <message>
      <source>A crop circle stands for cities (shield), roads (ring) or fields (fork). Whoever lays it decides whether everyone adds a follower beside one of their own there, or takes one home.</source>
      <translation>麥田圈代表城堡（盾牌）、道路（圓圈）或農田（草叉）。放下它的人決定：所有人在該地形上自己的米寶旁加一個米寶，或是收回一個。</translation>
    </message>
    <message>
      <source>A dragon eats figures; the fairy guards and rewards them.</source>
      <translation>火龍會吃掉棋子；神仙教母保護米寶並給予獎勵。</translation>
    </message>
    <message>
      <source>A drawn message must be carried out.</source>
      <translation>抽到的聖旨必須執行。</translation>
    </message>
    <message>
      <source>A first game</source>
      <translation>第一次玩</translation>
    </message>
    <message>
      <source>A follower comes back when its road, city or monastery is completed. A farmer stays to the end, so keep some in hand.</source>
      <translation>道路、城堡或修道院完成後，米寶就會回來。農夫則要留到終局，所以手上最好留幾個。</translation>
    </message>
    <message>
      <source>A follower for monasteries and gardens, who can leave early.</source>
      <translation>專門駐守修道院和花園的米寶，可以提早收回。</translation>
    </message>
    <message>
      <source>A follower may fly 1 to 3 tiles along the arrow, as a die decides. It lands on an unfinished road, city or monastery, occupied or not, or else comes home.</source>
      <translation>米寶可以沿箭頭飛 1 到 3 格，由骰子決定。它會降落在未完成的道路、城堡或修道院，已有人佔領也可以；無處降落就回到手上。</translation>
    </message>
    <message>
      <source>A follower may join the acrobats on or next to your tile. Three make a pyramid, which anyone may score instead of placing a figure: 5 for each acrobat. At the end each acrobat scores 5, in a pyramid or not.</source>
      <translation>米寶可以加入你的版塊上或周圍的雜技演員。三個就疊成羅漢，任何人都可以不放棋子，改為替它計分：每個雜技演員 5 分。終局時，不論有沒有疊成羅漢，每個雜技演員都得 5 分。</translation>
    </message>
    <message>
      <source>A follower on a hill wins ties, and each hill hides a tile. A vineyard adds 3 to a completed monastery next to it.</source>
      <translation>平手時，山丘上的米寶獲勝；每座山丘會蓋住一塊版塊。完成的修道院旁每有一座葡萄園，加 3 分。</translation>
    </message>
    <message>
      <source>A game can be hosted at {address}.</source>
      <translation>可以在 {address} 建立遊戲。</translation>
    </message>
    <message>
      <source>A game needs a second player, or a bot.</source>
      <translation>還需要第二位玩家或電腦玩家。</translation>
    </message>
    <message>
      <source>A game needs at least {least} players.</source>
      <translation>至少需要 {least} 位玩家。</translation>
    </message>
    <message>
      <source>A game on this computer</source>
      <translation>本機遊戲</translation>
    </message>
    <message>
      <source>A game that is carried on keeps its rules and its number of seats.</source>
      <translation>接續的遊戲必須沿用原本的規則和座位數。</translation>
    </message>
    <message>
      <source>A gold tile and one of its neighbours each get an ingot, which goes to the owner of a feature completed there. Each ingot pays 1 at the end; 2 if you have four, 3 for seven and 4 for ten.</source>
      <translation>金塊版塊和它周圍的一塊版塊各放一個金塊，由在該處完成地形的擁有者取得。終局時每個金塊 1 分；有四個時每個 2 分，七個 3 分，十個 4 分。</translation>
    </message>
    <message>
      <source>A mage tile moves the mage or the witch to an unfinished road or city. The mage adds 1 a tile; the witch halves the points, rounding up. The two may not share a feature.</source>
      <translation>放下法師版塊時，把法師或巫師移到未完成的道路或城堡。法師讓每塊版塊多 1 分；巫師讓分數減半（無條件進位）。兩者不能待在同一個地形上。</translation>
    </message>
    <message>
      <source>A name for this set-up:</source>
      <translation>替這組設定取個名字：</translation>
    </message>
    <message>
      <source>A numbered tile moves the pig round the wheel. Instead of placing a follower on your tile, you may put it on a crown: when the pig stops there it earns 3, or 6 alone on two crowns.</source>
      <translation>有數字的版塊會讓小豬在輪盤上前進。你可以不把米寶放在版塊上，改放在王冠上：小豬停在那一格時得 3 分，獨佔有兩頂王冠的格子則得 6 分。</translation>
    </message>
    <message>
      <source>A passphrase is set</source>
      <translation>已設定通關密語</translation>
    </message>
    <message>
      <source>A portal lets your follower go on any free, unfinished feature. A princess lets you send a knight home from her city.</source>
      <translation>任意門讓你的米寶前往任何無人佔領且未完成的地形。公主可以把她所在城堡裡的一名騎士送回家。</translation>
    </message>
    <message>
      <source>A river that forks, and a herd of pigs.</source>
      <translation>會分岔的河流，還有一群豬。</translation>
    </message>
    <message>
      <source>A river tile must continue the river and leave it room to flow on.</source>
      <translation>河流版塊必須接續河流，並留下繼續流動的空間。</translation>
    </message>
    <message>
      <source>A robber stands on its counter's space, and robs whichever opponent leaves that space next.</source>
      <translation>土匪守在計分棋所在的格子上，哪位對手先離開那一格就搶誰。</translation>
    </message>
    <message>
      <source>A robber takes nothing from its victim. Pick whoever is about to score the most.</source>
      <translation>土匪不會讓對方失分。挑一個即將得最多分的人吧。</translation>
    </message>
    <message>
      <source>A robber tile lets you set your robber by an opponent's counter. When that counter next scores, you get half as much, rounded up. Your opponent keeps every point.</source>
      <translation>放下土匪版塊時，可以把土匪放在對手的計分棋旁。那枚棋子下次得分時，你得到一半的分數（無條件進位），對手的分數不會減少。</translation>
    </message>
    <message>
      <source>A second follower in the same turn.</source>
      <translation>同一回合多放一個米寶。</translation>
    </message>
    <message>
      <source>A shepherd goes in a field and draws sheep. Each time you extend that field, either draw again or stable the flock for 1 a sheep. A wolf ends it with nothing.</source>
      <translation>牧羊人放在農田裡並抽羊。每次擴大那片農田時，可以再抽一次，或是把羊趕回羊圈、每隻得 1 分。抽到狼就一無所獲。</translation>
    </message>
    <message>
      <source>A shrine scores like a monastery. A shrine and a monastery next to each other are rivals: when one is completed with a follower on it, the other's goes home with nothing. None may have two rivals.</source>
      <translation>神殿的計分和修道院相同。相鄰的神殿和修道院互為對手：其中一座完成且上面有米寶時，另一座的米寶空手回家。任何一座都不能有兩個對手。</translation>
    </message>
    <message>
      <source>A spectator at {who} disagrees about the state after move {number}. Play goes on.</source>
      <translation>位於 {who} 的觀眾在第 {number} 步之後的狀態與大家不同。遊戲繼續進行。</translation>
    </message>
    <message>
      <source>A tile must touch another along a side.</source>
      <translation>版塊必須有一邊與其他版塊相鄰。</translation>
    </message>
    <message>
      <source>A tile went under the hill, unseen</source>
      <translation>一塊版塊被蓋在山丘下</translation>
    </message>
    <message>
      <source>A travelling circus, acrobats and a ringmaster.</source>
      <translation>巡迴的馬戲團、雜技演員和團長。</translation>
    </message>
    <message>
      <source>A turn can be taken back if everyone agrees.</source>
      <translation>大家都同意就可以悔棋。</translation>
    </message>
    <message>
      <source>A volcano calls the dragon. After a dragon tile the players take turns to move it six steps, and it sends home every figure in its way. It cannot enter the fairy's tile.</source>
      <translation>火山會引來火龍。放下火龍版塊後，玩家輪流移動火龍共六步，沿途的棋子都會被送回家。火龍不能進入神仙教母所在的版塊。</translation>
    </message>
    <message>
      <source>Abbey</source>
      <translation>僧院</translation>
    </message>
    <message>
      <source>Abbey &amp; Mayor</source>
      <translation>市長擴充</translation>
    </message>
    <message>
      <source>Abbot</source>
      <translation>修道院長</translation>
    </message>
    <message>
      <source>Acrobats</source>
      <translation>雜技演員</translation>
    </message>
    <message>
      <source>Acrobats · three make a pyramid, and each scores 5</source>
      <translation>雜技演員 · 三個疊成羅漢，每個 5 分</translation>
    </message>
    <message>
      <source>Acrobats: room for three followers, who score 5 each.</source>
      <translation>雜技演員：可站三個米寶，每個 5 分。</translation>
    </message>
    <message>
      <source>Add a floor</source>
      <translation>加蓋樓層</translation>
    </message>
    <message>
      <source>Add a player at this computer</source>
      <translation>新增一位使用這台電腦的玩家</translation>
    </message>
    <message>
      <source>Add bot</source>
      <translation>新增電腦玩家</translation>
    </message>
    <message>
      <source>Add none</source>
      <translation>不增加</translation>
    </message>
    <message>
      <source>Address</source>
      <translation>位址</translation>
    </message>
    <message>
      <source>After move {number}, the game went on in two places.</source>
      <translation>第 {number} 步之後，遊戲分成兩邊各自進行。</translation>
    </message>
    <message>
      <source>Agree</source>
      <translation>同意</translation>
    </message>
    <message>
      <source>Agreed to a bot: {who}.</source>
      <translation>已同意由電腦代打：{who}。</translation>
    </message>
    <message>
      <source>Aids</source>
      <translation>輔助資訊</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>所有檔案</translation>
    </message>
    <message>
      <source>All games</source>
      <translation>所有對局</translation>
    </message>
    <message>
      <source>Also connected: {adapters}.</source>
      <translation>另外已連線：{adapters}。</translation>
    </message>
    <message>
      <source>An abbey for holes, a mayor, a wagon and a barn.</source>
      <translation>填補空洞的僧院，加上市長、馬車和穀倉。</translation>
    </message>
    <message>
      <source>An expansion's rules do not allow this tile here.</source>
      <translation>依照擴充的規則，這塊版塊不能放在這裡。</translation>
    </message>
    <message>
      <source>Animations</source>
      <translation>動畫</translation>
    </message>
    <message>
      <source>Another game is being saved to {path}, so it was left alone.</source>
      <translation>另一場遊戲正在寫入 {path}，所以沒有更動它。</translation>
    </message>
    <message>
      <source>Another game is now being played at {who}.</source>
      <translation>{who} 現在進行的是另一場遊戲。</translation>
    </message>
    <message>
      <source>Another request is being decided. Ask again after that.</source>
      <translation>正在表決另一項請求，請等它結束後再提出。</translation>
    </message>
    <message>
      <source>Another tile</source>
      <translation>再放一塊</translation>
    </message>
    <message>
      <source>Anyone may ask for a suggested move.</source>
      <translation>每個人都可以查看建議的走法。</translation>
    </message>
    <message>
      <source>Anyone may draw. Only roads, cities and monasteries move the messenger.</source>
      <translation>每個人都能抽聖旨。只有道路、城堡和修道院的分數能移動密使。</translation>
    </message>
    <message>
      <source>As the system</source>
      <translation>跟隨系統</translation>
    </message>
    <message>
      <source>Ask for a hint</source>
      <translation>查看提示</translation>
    </message>
    <message>
      <source>Asked for a rematch: {who}.</source>
      <translation>想再玩一局：{who}。</translation>
    </message>
    <message>
      <source>At most {most} set-ups are kept. Delete one first.</source>
      <translation>最多只能保存 {most} 組設定。請先刪除一組。</translation>
    </message>
    <message>
      <source>At this table: {rule}</source>
      <translation>本桌規則：{rule}</translation>
    </message>
    <message>
      <source>Back</source>
      <translation>上一步</translation>
    </message>
    <message>
      <source>Barn</source>
      <translation>穀倉</translation>
    </message>
    <message>
      <source>Barn · completed cities beside its field: {count}</source>
      <translation>穀倉 · 農田旁已完成的城堡：{count}</translation>
    </message>
    <message>
      <source>Base game</source>
      <translation>基本版</translation>
    </message>
    <message>
      <source>Base sets</source>
      <translation>基本版套數</translation>
    </message>
    <message>
      <source>Bazaar</source>
      <translation>市集</translation>
    </message>
    <message>
      <source>Bazaar: the next tiles are auctioned after this turn.</source>
      <translation>市集：這回合結束後，拍賣接下來的版塊。</translation>
    </message>
    <message>
      <source>Best score</source>
      <translation>最高分</translation>
    </message>
    <message>
      <source>Bid {points}</source>
      <translation>出價 {points}</translation>
    </message>
    <message>
      <source>Big boxes</source>
      <translation>大型擴充</translation>
    </message>
    <message>
      <source>Big follower</source>
      <translation>大米寶</translation>
    </message>
    <message>
      <source>Big top</source>
      <translation>馬戲帳篷</translation>
    </message>
    <message>
      <source>Big top · when it moves on, every follower here or next to it scores</source>
      <translation>馬戲帳篷 · 離開時，這裡和周圍的每個米寶都得分</translation>
    </message>
    <message>
      <source>Biggest city</source>
      <translation>最大城堡</translation>
    </message>
    <message>
      <source>Black</source>
      <translation>黑色</translation>
    </message>
    <message>
      <source>Blacksmith · its followers ride out to roads</source>
      <translation>鐵匠區 · 這裡的米寶可前往道路</translation>
    </message>
    <message>
      <source>Blank</source>
      <translation>異次元版塊</translation>
    </message>
    <message>
      <source>Blank tile</source>
      <translation>異次元擴充</translation>
    </message>
    <message>
      <source>Blue</source>
      <translation>藍色</translation>
    </message>
    <message>
      <source>Board</source>
      <translation>版圖</translation>
    </message>
    <message>
      <source>Bot level</source>
      <translation>電腦玩家強度</translation>
    </message>
    <message>
      <source>Bridge</source>
      <translation>橋樑</translation>
    </message>
    <message>
      <source>Bridges, Castles &amp; Bazaars</source>
      <translation>橋樑擴充</translation>
    </message>
    <message>
      <source>Build a bridge</source>
      <translation>建橋</translation>
    </message>
    <message>
      <source>Build towers, and take followers prisoner.</source>
      <translation>建造高塔，俘虜米寶。</translation>
    </message>
    <message>
      <source>Builder</source>
      <translation>工程師</translation>
    </message>
    <message>
      <source>Buy: pay {who} {points}</source>
      <translation>買下：付給 {who} {points} 分</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Cannot listen on {address}: {reason}.</source>
      <translation>無法在 {address} 監聽：{reason}。</translation>
    </message>
    <message>
      <source>Cannot read {path}: {reason}.</source>
      <translation>無法讀取 {path}：{reason}。</translation>
    </message>
    <message>
      <source>Cannot save the game to {path}: {reason}.</source>
      <translation>無法將遊戲儲存到 {path}：{reason}。</translation>
    </message>
    <message>
      <source>Capture nobody</source>
      <translation>不俘虜</translation>
    </message>
    <message>
      <source>Carcassonne for everyone in the room</source>
      <translation>和同一個房間裡的朋友一起玩卡卡頌</translation>
    </message>
    <message>
      <source>Carry it out: +{points}</source>
      <translation>執行聖旨：+{points}</translation>
    </message>
    <message>
      <source>Castle</source>
      <translation>堡壘</translation>
    </message>
    <message>
      <source>Castle quarter · its followers ride out to cities</source>
      <translation>城堡區 · 這裡的米寶可前往城堡</translation>
    </message>
    <message>
      <source>Castle · scores the next feature completed inside its dashed line</source>
      <translation>堡壘 · 虛線內下一個完成的地形得幾分，它就得幾分</translation>
    </message>
    <message>
      <source>Cathedral quarter · its followers ride out to monasteries</source>
      <translation>教堂區 · 這裡的米寶可前往修道院</translation>
    </message>
    <message>
      <source>Cathedral: this city pays 3 a tile, or nothing if unfinished.</source>
      <translation>主教：這座城堡每塊 3 分，未完成則不計分。</translation>
    </message>
    <message>
      <source>Cathedrals</source>
      <translation>主教</translation>
    </message>
    <message>
      <source>Chapter</source>
      <translation>章節</translation>
    </message>
    <message>
      <source>Chat</source>
      <translation>聊天</translation>
    </message>
    <message>
      <source>Check again</source>
      <translation>再檢查一次</translation>
    </message>
    <message>
      <source>Checking. This takes a few seconds…</source>
      <translation>檢查中，需要幾秒鐘…</translation>
    </message>
    <message>
      <source>Circus: the big top is scored, and comes here.</source>
      <translation>馬戲團：馬戲帳篷先計分，再移到這裡。</translation>
    </message>
    <message>
      <source>City</source>
      <translation>城堡</translation>
    </message>
    <message>
      <source>City of two tiles</source>
      <translation>兩塊版塊的城堡</translation>
    </message>
    <message>
      <source>Classic 13</source>
      <translation>經典 13 種</translation>
    </message>
    <message>
      <source>Click a marked cell to try the tile there, and click the tile to rotate it. Drag to look around. Nobody sees anything until you confirm.</source>
      <translation>點選有標記的格子試放版塊，再點版塊可以旋轉，拖曳可以移動版圖。按下確認之前，其他人什麼都看不到。</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>關閉</translation>
    </message>
    <message>
      <source>Cloth</source>
      <translation>布匹</translation>
    </message>
    <message>
      <source>Colour</source>
      <translation>顏色</translation>
    </message>
    <message>
      <source>Complete a city larger than any before, whoever owns it, and you take the king. At the end he pays 1 for every completed city.</source>
      <translation>完成比之前都大的城堡（不論是誰的），就取得國王。終局時每座已完成的城堡給你 1 分。</translation>
    </message>
    <message>
      <source>Complete features to win the ingots on their tiles.</source>
      <translation>完成地形，贏得版塊上的金塊。</translation>
    </message>
    <message>
      <source>Completing a city wins you its goods. The most wine, grain and cloth each pay 10 at the end.</source>
      <translation>完成城堡的人取得其中的貨物。終局時酒桶、麥子、布匹最多的人各得 10 分。</translation>
    </message>
    <message>
      <source>Confirm</source>
      <translation>確認</translation>
    </message>
    <message>
      <source>Connecting…</source>
      <translation>連線中…</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>複製</translation>
    </message>
    <message>
      <source>Copy its path</source>
      <translation>複製路徑</translation>
    </message>
    <message>
      <source>Count of Carcassonne</source>
      <translation>伯爵擴充</translation>
    </message>
    <message>
      <source>Counter</source>
      <translation>計分棋</translation>
    </message>
    <message>
      <source>Counting game {number}…</source>
      <translation>正在計算第 {number} 局…</translation>
    </message>
    <message>
      <source>Crop circle: you decide whether all add or remove a follower.</source>
      <translation>麥田圈：由你決定所有人增加或收回一個米寶。</translation>
    </message>
    <message>
      <source>Crop circles</source>
      <translation>麥田擴充</translation>
    </message>
    <message>
      <source>Crown: {what}</source>
      <translation>王冠：{what}</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>深色</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>刪除</translation>
    </message>
    <message>
      <source>Digest</source>
      <translation>摘要值</translation>
    </message>
    <message>
      <source>Discard the tile</source>
      <translation>棄掉版塊</translation>
    </message>
    <message>
      <source>Discovery does not work at {host}: {reason}. Allow UDP port 5353 in the firewall, or join by address.</source>
      <translation>自動搜尋在 {host} 無法運作：{reason}。請在防火牆開放 UDP 連接埠 5353，或改用位址加入。</translation>
    </message>
    <message>
      <source>Discovery is turned off, so games are joined by address.</source>
      <translation>自動搜尋已關閉，只能用位址加入遊戲。</translation>
    </message>
    <message>
      <source>Discovery is turned off. Join by the address that the host's lobby shows.</source>
      <translation>自動搜尋已關閉。請輸入房主的大廳所顯示的位址加入。</translation>
    </message>
    <message>
      <source>Discovery's messages do not get in at {host}. Allow {program}, or UDP port 5353, in this computer's firewall, or join by address.</source>
      <translation>自動搜尋的訊息進不了 {host}。請在這台電腦的防火牆允許 {program} 或 UDP 連接埠 5353，或改用位址加入。</translation>
    </message>
    <message>
      <source>Discovery's messages leave and reach this computer at {host}.</source>
      <translation>這台電腦能在 {host} 收發自動搜尋的訊息。</translation>
    </message>
    <message>
      <source>Does everyone at this computer agree to take the last turn back?</source>
      <translation>使用這台電腦的每個人都同意收回上一回合嗎？</translation>
    </message>
    <message>
      <source>Don't move the count</source>
      <translation>不移動伯爵</translation>
    </message>
    <message>
      <source>Dragon</source>
      <translation>火龍</translation>
    </message>
    <message>
      <source>Dragon: it hunts after your action.</source>
      <translation>火龍：在你行動之後出獵。</translation>
    </message>
    <message>
      <source>Draw a message</source>
      <translation>抽聖旨</translation>
    </message>
    <message>
      <source>Draw a tile</source>
      <translation>抽版塊</translation>
    </message>
    <message>
      <source>Dropped the connection to {who}, who sent the illegal move '{move}': {reason}.</source>
      <translation>{who} 送出不合規則的走法「{move}」，已中斷連線：{reason}。</translation>
    </message>
    <message>
      <source>Dropped the connection to {who}, who sent {detail}.</source>
      <translation>{who} 送出無法接受的資料（{detail}），已中斷連線。</translation>
    </message>
    <message>
      <source>Each farmer earns 1 for every completed city beside its field.</source>
      <translation>每名農夫所在的農田旁每有一座完成的城堡，得 1 分。</translation>
    </message>
    <message>
      <source>Each knight earns 1 for every shield and every knight of its colour in its city.</source>
      <translation>每名騎士所在的城堡裡，每面盾牌和每名同色騎士各得 1 分。</translation>
    </message>
    <message>
      <source>Easy bot</source>
      <translation>簡單電腦</translation>
    </message>
    <message>
      <source>Even this computer cannot reach {address}. Allow TCP port {port} in its firewall.</source>
      <translation>連這台電腦自己也連不上 {address}。請在防火牆開放 TCP 連接埠 {port}。</translation>
    </message>
    <message>
      <source>Every score</source>
      <translation>得分明細</translation>
    </message>
    <message>
      <source>Everyone adds a follower</source>
      <translation>每人增加一個米寶</translation>
    </message>
    <message>
      <source>Everyone adds a follower, or takes one home.</source>
      <translation>每個人增加或收回一個米寶。</translation>
    </message>
    <message>
      <source>Everyone has one counter.</source>
      <translation>每人一枚計分棋。</translation>
    </message>
    <message>
      <source>Everyone has two counters.</source>
      <translation>每人有計分棋和密使。</translation>
    </message>
    <message>
      <source>Everyone may set one. Only roads, cities and monasteries can be robbed.</source>
      <translation>每個人都能放土匪，但只能搶道路、城堡和修道院的分數。</translation>
    </message>
    <message>
      <source>Everyone removes a follower</source>
      <translation>每人收回一個米寶</translation>
    </message>
    <message>
      <source>Everyone scores 1 for each follower in their supply.</source>
      <translation>每人手上的每個米寶得 1 分。</translation>
    </message>
    <message>
      <source>Everyone scores 2 for each of their monks.</source>
      <translation>每人的每名修士得 2 分。</translation>
    </message>
    <message>
      <source>Everyone takes a follower home from the board.</source>
      <translation>每人從版圖上收回一個米寶。</translation>
    </message>
    <message>
      <source>Everyone will lay one of these tiles next.</source>
      <translation>每個人接下來都會放其中一塊版塊。</translation>
    </message>
    <message>
      <source>Expansions</source>
      <translation>擴充</translation>
    </message>
    <message>
      <source>Extra tiles, richer fields, and goods to collect.</source>
      <translation>額外的版塊、更值錢的農田，還有貨物可以收集。</translation>
    </message>
    <message>
      <source>Fairy</source>
      <translation>神仙教母</translation>
    </message>
    <message>
      <source>Famine</source>
      <translation>饑荒</translation>
    </message>
    <message>
      <source>Farmers</source>
      <translation>農夫</translation>
    </message>
    <message>
      <source>Farms</source>
      <translation>農田</translation>
    </message>
    <message>
      <source>Fast</source>
      <translation>快</translation>
    </message>
    <message>
      <source>Ferries</source>
      <translation>渡船擴充</translation>
    </message>
    <message>
      <source>Ferries join roads across lakes, and can be turned.</source>
      <translation>渡船連接湖泊兩岸的道路，而且可以轉向。</translation>
    </message>
    <message>
      <source>Field</source>
      <translation>農田</translation>
    </message>
    <message>
      <source>Final scoring</source>
      <translation>終局計分</translation>
    </message>
    <message>
      <source>Finding a game by its name needs discovery. Join by address instead.</source>
      <translation>以名稱尋找遊戲需要自動搜尋。請改用位址加入。</translation>
    </message>
    <message>
      <source>Finding games</source>
      <translation>搜尋遊戲</translation>
    </message>
    <message>
      <source>Finish this round</source>
      <translation>打完這一輪</translation>
    </message>
    <message>
      <source>Finish this round and score…</source>
      <translation>打完這一輪就計分…</translation>
    </message>
    <message>
      <source>Finish this round and then score?</source>
      <translation>要打完這一輪就結束並計分嗎？</translation>
    </message>
    <message>
      <source>First tile</source>
      <translation>第一塊版塊</translation>
    </message>
    <message>
      <source>Fit</source>
      <translation>全圖</translation>
    </message>
    <message>
      <source>Flier</source>
      <translation>風箏擴充</translation>
    </message>
    <message>
      <source>Flock</source>
      <translation>羊群</translation>
    </message>
    <message>
      <source>Floors</source>
      <translation>樓層</translation>
    </message>
    <message>
      <source>Fly a follower onto a feature, even an occupied one.</source>
      <translation>讓米寶飛到地形上，已被佔領也可以。</translation>
    </message>
    <message>
      <source>Fly: {what}</source>
      <translation>飛行：{what}</translation>
    </message>
    <message>
      <source>Flying machine: a follower may fly along the arrow.</source>
      <translation>飛行器：米寶可以沿箭頭飛行。</translation>
    </message>
    <message>
      <source>Follower</source>
      <translation>米寶</translation>
    </message>
    <message>
      <source>Followers</source>
      <translation>米寶數量</translation>
    </message>
    <message>
      <source>Followers may lie in fields.</source>
      <translation>米寶可以放在農田。</translation>
    </message>
    <message>
      <source>Followers wait in the city, and ride out to share a score.</source>
      <translation>米寶在城裡等候，再出城分一杯羹。</translation>
    </message>
    <message>
      <source>Fortune</source>
      <translation>幸運</translation>
    </message>
    <message>
      <source>Forward</source>
      <translation>下一步</translation>
    </message>
    <message>
      <source>Foundation: a tower can be built here.</source>
      <translation>地基：這裡可以建高塔。</translation>
    </message>
    <message>
      <source>Games</source>
      <translation>局數</translation>
    </message>
    <message>
      <source>Games and settings are saved in {path}.</source>
      <translation>遊戲和設定儲存在 {path}。</translation>
    </message>
    <message>
      <source>Games appear here by themselves. If one does not, check that you are on the same Wi-Fi and that the firewall allows {program}, or type the address that the host's lobby shows. Guest Wi-Fi often keeps laptops apart; try a phone's hotspot instead.</source>
      <translation>遊戲會自動出現在這裡。如果沒有看到，請確認大家連的是同一個 Wi-Fi、防火牆允許 {program}，或直接輸入房主的大廳所顯示的位址。訪客 Wi-Fi 常會隔離各台電腦，可以改用手機熱點。</translation>
    </message>
    <message>
      <source>Games appear here once you have played them.</source>
      <translation>玩過的對局會出現在這裡。</translation>
    </message>
    <message>
      <source>Games cannot be announced or found on this network ({reason}). Join by address instead.</source>
      <translation>無法在這個網路上發布或搜尋遊戲（{reason}）。請改用位址加入。</translation>
    </message>
    <message>
      <source>Games on this network</source>
      <translation>這個網路上的遊戲</translation>
    </message>
    <message>
      <source>Games that answer: {names}.</source>
      <translation>有回應的遊戲：{names}。</translation>
    </message>
    <message>
      <source>Garden</source>
      <translation>花園</translation>
    </message>
    <message>
      <source>Garden: a monastery for abbots only.</source>
      <translation>花園：只有修道院長能進駐的修道院。</translation>
    </message>
    <message>
      <source>Go on alone</source>
      <translation>不等了，自己繼續</translation>
    </message>
    <message>
      <source>Go on playing</source>
      <translation>繼續玩</translation>
    </message>
    <message>
      <source>Go to the nearest choice on the board</source>
      <translation>移到版圖上最近的選項</translation>
    </message>
    <message>
      <source>Go to the next control</source>
      <translation>移到下一個控制項</translation>
    </message>
    <message>
      <source>Go to the next or previous choice</source>
      <translation>移到下一個或上一個選項</translation>
    </message>
    <message>
      <source>Gold</source>
      <translation>金塊擴充</translation>
    </message>
    <message>
      <source>Gold: one ingot goes here and one next to it.</source>
      <translation>金塊：這裡和旁邊各放一個金塊。</translation>
    </message>
    <message>
      <source>Goods</source>
      <translation>貨物</translation>
    </message>
    <message>
      <source>Goods: whoever completes this city takes them.</source>
      <translation>貨物：歸完成這座城堡的人所有。</translation>
    </message>
    <message>
      <source>Grain</source>
      <translation>麥子</translation>
    </message>
    <message>
      <source>Grand 22</source>
      <translation>豪華 22 種</translation>
    </message>
    <message>
      <source>Green</source>
      <translation>綠色</translation>
    </message>
    <message>
      <source>Grow a flock and dodge the wolf; hills break ties.</source>
      <translation>養大羊群、躲開野狼；山丘能打破平手。</translation>
    </message>
    <message>
      <source>Grow: draw a token</source>
      <translation>擴大羊群：再抽一枚</translation>
    </message>
    <message>
      <source>Handing your seat over to a bot…</source>
      <translation>正在把你的座位交給電腦…</translation>
    </message>
    <message>
      <source>Hard bot</source>
      <translation>困難電腦</translation>
    </message>
    <message>
      <source>Here: {game}</source>
      <translation>這邊：{game}</translation>
    </message>
    <message>
      <source>Hill: a follower here wins ties.</source>
      <translation>山丘：這裡的米寶在平手時獲勝。</translation>
    </message>
    <message>
      <source>Hills</source>
      <translation>山丘</translation>
    </message>
    <message>
      <source>Hills &amp; Sheep</source>
      <translation>綿羊擴充</translation>
    </message>
    <message>
      <source>Hint</source>
      <translation>提示</translation>
    </message>
    <message>
      <source>Hint: nothing gains at once, and this leaves you best placed.</source>
      <translation>提示：目前沒有能立刻得利的走法，這一步的局面最好。</translation>
    </message>
    <message>
      <source>Hint: nothing here is worth a follower, so keep it.</source>
      <translation>提示：這裡不值得放米寶，先留著。</translation>
    </message>
    <message>
      <source>Hint: this adds {points} to what you are building.</source>
      <translation>提示：這一步讓你正在建造的地形多 {points} 分。</translation>
    </message>
    <message>
      <source>Hint: this adds {points} to your fields.</source>
      <translation>提示：這一步讓你的農田多 {points} 分。</translation>
    </message>
    <message>
      <source>Hint: this claims a feature worth {points} so far.</source>
      <translation>提示：這一步佔領目前價值 {points} 分的地形。</translation>
    </message>
    <message>
      <source>Hint: this costs an opponent {points}.</source>
      <translation>提示：這一步讓對手少 {points} 分。</translation>
    </message>
    <message>
      <source>Hint: this gets you into an opponent's feature worth {points}.</source>
      <translation>提示：這一步讓你進入對手價值 {points} 分的地形。</translation>
    </message>
    <message>
      <source>Hint: this makes an opponent's feature worth {points} hard to complete.</source>
      <translation>提示：這一步讓對手價值 {points} 分的地形難以完成。</translation>
    </message>
    <message>
      <source>Hint: this scores {points} at once.</source>
      <translation>提示：這一步立刻得 {points} 分。</translation>
    </message>
    <message>
      <source>Hints</source>
      <translation>提示</translation>
    </message>
    <message>
      <source>History</source>
      <translation>紀錄</translation>
    </message>
    <message>
      <source>Host a game</source>
      <translation>建立遊戲</translation>
    </message>
    <message>
      <source>Hosting</source>
      <translation>建立遊戲</translation>
    </message>
    <message>
      <source>House</source>
      <translation>家規</translation>
    </message>
    <message>
      <source>House rules</source>
      <translation>家規</translation>
    </message>
    <message>
      <source>I am back</source>
      <translation>我回來了</translation>
    </message>
    <message>
      <source>I am here</source>
      <translation>我在</translation>
    </message>
    <message>
      <source>If nobody bids higher, you get the tile and lose what you bid.</source>
      <translation>如果沒有人出更高的價，版塊歸你，並扣掉你出的分數。</translation>
    </message>
    <message>
      <source>In the settings, {reason} The rest is in use, and the file as it was is kept as {path}.</source>
      <translation>設定檔有誤：{reason}其餘設定照常使用，原本的檔案保留為 {path}。</translation>
    </message>
    <message>
      <source>Ingots</source>
      <translation>金塊</translation>
    </message>
    <message>
      <source>Inn: this road pays double, or nothing if unfinished.</source>
      <translation>旅館：這條道路分數加倍，未完成則不計分。</translation>
    </message>
    <message>
      <source>Inns</source>
      <translation>旅館</translation>
    </message>
    <message>
      <source>Inns &amp; Cathedrals</source>
      <translation>主教擴充</translation>
    </message>
    <message>
      <source>Inquisition</source>
      <translation>宗教審判</translation>
    </message>
    <message>
      <source>Instant</source>
      <translation>立即</translation>
    </message>
    <message>
      <source>Instead of placing a figure you may add a floor to any open tower. You may then capture a follower on its tile, or in its row or column as far as the tower is high.</source>
      <translation>你可以不放棋子，改為替任何一座未封頂的高塔加蓋一層，然後可以俘虜一個米寶：它要在高塔的版塊上，或在同一直行或橫列、距離不超過塔高的地方。</translation>
    </message>
    <message>
      <source>Instead of placing a figure you may move the fairy. A follower beside her earns 1 at the start of your turn, and 3 when its feature is scored.</source>
      <translation>你可以不放棋子，改為移動神仙教母。她身旁的米寶在你的回合開始時得 1 分，所在地形計分時再得 3 分。</translation>
    </message>
    <message>
      <source>Instead of placing a figure you may recall your abbot, and score what he has earned so far.</source>
      <translation>你可以不放棋子，改為收回修道院長，並取得他目前累積的分數。</translation>
    </message>
    <message>
      <source>It is not your turn.</source>
      <translation>還沒輪到你。</translation>
    </message>
    <message>
      <source>It pays 4, like any city.</source>
      <translation>和其他城堡一樣，得 4 分。</translation>
    </message>
    <message>
      <source>It pays only 2, and 1 a shield.</source>
      <translation>只得 2 分，每個盾牌 1 分。</translation>
    </message>
    <message>
      <source>Its rules</source>
      <translation>使用規則</translation>
    </message>
    <message>
      <source>Join</source>
      <translation>加入</translation>
    </message>
    <message>
      <source>Join by address</source>
      <translation>以位址加入</translation>
    </message>
    <message>
      <source>Join them</source>
      <translation>加入他們</translation>
    </message>
    <message>
      <source>Just before a feature is scored, everyone may move followers to it from its quarter. The market's go to the fields at the end.</source>
      <translation>地形計分前，每個人都可以把對應城區的米寶移過去。市場區的米寶在終局時前往農田。</translation>
    </message>
    <message>
      <source>Keep ours as its own game…</source>
      <translation>把這邊另開一局…</translation>
    </message>
    <message>
      <source>Keep the abbey</source>
      <translation>留著僧院</translation>
    </message>
    <message>
      <source>Keep waiting</source>
      <translation>繼續等待</translation>
    </message>
    <message>
      <source>Keyboard shortcuts</source>
      <translation>鍵盤快速鍵</translation>
    </message>
    <message>
      <source>King</source>
      <translation>國王</translation>
    </message>
    <message>
      <source>King &amp; Robber Baron</source>
      <translation>國王擴充</translation>
    </message>
    <message>
      <source>Knights</source>
      <translation>騎士</translation>
    </message>
    <message>
      <source>Laid this way, the tile uses up a {what}.</source>
      <translation>這樣放會用掉一座{what}。</translation>
    </message>
    <message>
      <source>Lake: you will join two roads with a ferry.</source>
      <translation>湖泊：你要用渡船連接兩條道路。</translation>
    </message>
    <message>
      <source>Land a counter on a multiple of 5 to draw a message.</source>
      <translation>計分棋停在 5 的倍數就能抽聖旨。</translation>
    </message>
    <message>
      <source>Leave</source>
      <translation>離開</translation>
    </message>
    <message>
      <source>Leave the ferries</source>
      <translation>不轉渡船</translation>
    </message>
    <message>
      <source>Leave the robber</source>
      <translation>不動土匪</translation>
    </message>
    <message>
      <source>Leave the table</source>
      <translation>離開這一桌</translation>
    </message>
    <message>
      <source>Leave this game? It is saved, and the start screen will offer to resume it.</source>
      <translation>要離開這場遊戲嗎？進度已儲存，之後可以從起始畫面繼續。</translation>
    </message>
    <message>
      <source>Leave, and let a bot play</source>
      <translation>離開並由電腦代打</translation>
    </message>
    <message>
      <source>Left out: {what}</source>
      <translation>不使用：{what}</translation>
    </message>
    <message>
      <source>Let a bot play</source>
      <translation>由電腦代打</translation>
    </message>
    <message>
      <source>Let a bot play for me for now</source>
      <translation>暫時由電腦替我代打</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>淺色</translation>
    </message>
    <message>
      <source>Log length</source>
      <translation>紀錄長度</translation>
    </message>
    <message>
      <source>Lot {number}</source>
      <translation>拍品 {number}</translation>
    </message>
    <message>
      <source>Mage</source>
      <translation>法師</translation>
    </message>
    <message>
      <source>Mage &amp; Witch</source>
      <translation>法師擴充</translation>
    </message>
    <message>
      <source>Mage: you will move the mage or the witch.</source>
      <translation>法師：你要移動法師或巫師。</translation>
    </message>
    <message>
      <source>Market · its followers ride out to fields</source>
      <translation>市場區 · 這裡的米寶可前往農田</translation>
    </message>
    <message>
      <source>Mayor</source>
      <translation>市長</translation>
    </message>
    <message>
      <source>Medium bot</source>
      <translation>普通電腦</translation>
    </message>
    <message>
      <source>Message</source>
      <translation>聖旨</translation>
    </message>
    <message>
      <source>Message seal</source>
      <translation>聖旨封印</translation>
    </message>
    <message>
      <source>Messages</source>
      <translation>聖旨擴充</translation>
    </message>
    <message>
      <source>Messenger</source>
      <translation>密使</translation>
    </message>
    <message>
      <source>Monastery</source>
      <translation>修道院</translation>
    </message>
    <message>
      <source>Most wins first, then most points.</source>
      <translation>先比勝場，再比總分。</translation>
    </message>
    <message>
      <source>Move</source>
      <translation>步數</translation>
    </message>
    <message>
      <source>Move figure</source>
      <translation>移動</translation>
    </message>
    <message>
      <source>Move the board</source>
      <translation>移動版圖</translation>
    </message>
    <message>
      <source>Move {number} of {count}</source>
      <translation>第 {number} 步，共 {count} 步</translation>
    </message>
    <message>
      <source>Moved after the action, and only to a feature with a follower.</source>
      <translation>在行動之後移動，而且只能移到有米寶的地形。</translation>
    </message>
    <message>
      <source>Moved before the action, to any unfinished road or city.</source>
      <translation>在行動之前移動，可移到任何未完成的道路或城堡。</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名字</translation>
    </message>
    <message>
      <source>Network</source>
      <translation>網路</translation>
    </message>
    <message>
      <source>Network doctor</source>
      <translation>網路診斷</translation>
    </message>
    <message>
      <source>Network messages</source>
      <translation>網路訊息</translation>
    </message>
    <message>
      <source>No</source>
      <translation>不同意</translation>
    </message>
    <message>
      <source>No bid</source>
      <translation>不出價</translation>
    </message>
    <message>
      <source>No bridge</source>
      <translation>不建橋</translation>
    </message>
    <message>
      <source>No clock</source>
      <translation>不計時</translation>
    </message>
    <message>
      <source>No computer on this network has the name in {address}. Try its numeric address.</source>
      <translation>這個網路上找不到名為 {address} 的電腦。請改用數字位址。</translation>
    </message>
    <message>
      <source>No figure</source>
      <translation>不放棋子</translation>
    </message>
    <message>
      <source>No figure may stand on this tile.</source>
      <translation>這塊版塊上不能放棋子。</translation>
    </message>
    <message>
      <source>No follower may join a feature that has a {what}.</source>
      <translation>有{what}的地形不能再放米寶。</translation>
    </message>
    <message>
      <source>No follower or pig goes in a field.</source>
      <translation>米寶和小豬都不能放在農田。</translation>
    </message>
    <message>
      <source>No game answers at {address}: {reason}.</source>
      <translation>{address} 沒有遊戲回應：{reason}。</translation>
    </message>
    <message>
      <source>No game is announced. If one is open, the network drops discovery: join by the address in its lobby. If that fails too, it keeps laptops apart, as guest Wi-Fi does: use a phone's hotspot.</source>
      <translation>目前沒有看到任何遊戲。如果確實有人開了遊戲，表示這個網路擋掉了自動搜尋，請用大廳顯示的位址加入。若仍然不行，表示網路像訪客 Wi-Fi 一樣隔離了各台電腦，請改用手機熱點。</translation>
    </message>
    <message>
      <source>No game is open at {address}. Check the address, and that the host has opened the game.</source>
      <translation>{address} 沒有開放中的遊戲。請確認位址正確，而且房主已建立遊戲。</translation>
    </message>
    <message>
      <source>No game of this evening counts.</source>
      <translation>這一晚沒有計入戰績的對局。</translation>
    </message>
    <message>
      <source>No message</source>
      <translation>不抽聖旨</translation>
    </message>
    <message>
      <source>No other player is connected, so no bot can take your seat.</source>
      <translation>沒有其他玩家在線上，無法由電腦代打。</translation>
    </message>
    <message>
      <source>No phantom</source>
      <translation>不放幽靈</translation>
    </message>
    <message>
      <source>No ransom</source>
      <translation>不付贖金</translation>
    </message>
    <message>
      <source>No router has given {name} an address. Unless the computers are joined by one cable, connect to the Wi-Fi again.</source>
      <translation>{name} 沒有從路由器取得位址。除非電腦之間是用網路線直接相連，否則請重新連線 Wi-Fi。</translation>
    </message>
    <message>
      <source>No shrine or monastery may have two rivals next to it.</source>
      <translation>神殿或修道院旁邊不能有兩個對手。</translation>
    </message>
    <message>
      <source>No suggested moves.</source>
      <translation>不提供建議的走法。</translation>
    </message>
    <message>
      <source>No tile left fits here</source>
      <translation>剩下的版塊都放不進這裡</translation>
    </message>
    <message>
      <source>None</source>
      <translation>全不選</translation>
    </message>
    <message>
      <source>Normal</source>
      <translation>一般</translation>
    </message>
    <message>
      <source>Not connected, and so not used: {adapters}.</source>
      <translation>未連線，因此不使用：{adapters}。</translation>
    </message>
    <message>
      <source>Not connected: {who}. Trying to reconnect…</source>
      <translation>{who} 未連線。正在嘗試重新連線…</translation>
    </message>
    <message>
      <source>Not finished</source>
      <translation>未完成</translation>
    </message>
    <message>
      <source>Nothing answers at {address}. A firewall or a guest Wi-Fi may be in the way.</source>
      <translation>{address} 沒有回應。可能被防火牆或訪客 Wi-Fi 擋住了。</translation>
    </message>
    <message>
      <source>Nothing can be saved in {path}: {reason}. Make room there, or set CARCANET_HOME to another folder.</source>
      <translation>無法在 {path} 儲存任何東西：{reason}。請騰出空間，或把 CARCANET_HOME 設為別的資料夾。</translation>
    </message>
    <message>
      <source>Nothing is counted for you.</source>
      <translation>一切都要自己算。</translation>
    </message>
    <message>
      <source>Nothing is wrong on this computer.</source>
      <translation>這台電腦沒有問題。</translation>
    </message>
    <message>
      <source>Nudge</source>
      <translation>催一下</translation>
    </message>
    <message>
      <source>Numbered tiles bring events that touch everyone.</source>
      <translation>有數字的版塊會引發影響所有人的事件。</translation>
    </message>
    <message>
      <source>OK</source>
      <translation>確定</translation>
    </message>
    <message>
      <source>Off</source>
      <translation>關</translation>
    </message>
    <message>
      <source>On</source>
      <translation>開</translation>
    </message>
    <message>
      <source>On a lake, you join two road ends with a ferry. Whoever later extends that road may turn the nearest ferry, which can cut roads and complete them.</source>
      <translation>放下湖泊時，用渡船連接兩個路口。之後延伸那條道路的人可以轉動最近的渡船，道路可能因此被切斷或完成。</translation>
    </message>
    <message>
      <source>On your turn, lay the tile so that every side it shares with another tile matches. Then you may put one follower on it, provided that the road, city, monastery or field has none yet.</source>
      <translation>輪到你時放下版塊，與其他版塊相鄰的每一邊都必須吻合。接著可以在上面放一個米寶，但那條道路、城堡、修道院或農田上不能已有米寶。</translation>
    </message>
    <message>
      <source>Once a game, fill a hole instead of drawing.</source>
      <translation>每局一次，可以不抽版塊，改為填補空洞。</translation>
    </message>
    <message>
      <source>Once a game, instead of drawing, you may fill a hole that has tiles on all four sides. The blank ends the roads and cities around it, but is worth nothing itself.</source>
      <translation>每局一次，你可以不抽版塊，改為填補四邊都有版塊的空洞。異次元版塊會封閉周圍的道路和城堡，但本身不計分。</translation>
    </message>
    <message>
      <source>Once a game, instead of drawing, you may put your abbey in a hole with tiles on all four sides. It is a monastery, and ends the roads and cities around it. If you still have it at the end, you get a last chance to play it before the final scoring.</source>
      <translation>每局一次，你可以不抽版塊，改把僧院放進四邊都有版塊的空洞。它算是修道院，並會封閉周圍的道路和城堡。終局時若還留著，最後計分前還有一次機會可以放。</translation>
    </message>
    <message>
      <source>One of you can open a new game from the last move that everyone agrees on.</source>
      <translation>可以由其中一人從大家都一致的最後一步另開一局。</translation>
    </message>
    <message>
      <source>Only another computer can test the firewall. If others cannot join, allow {program} in it ({path}). On Windows, mark the Wi-Fi as Private too.</source>
      <translation>防火牆只能從另一台電腦測試。如果別人無法加入，請在防火牆允許 {program}（{path}）。Windows 還要把 Wi-Fi 設為「私人」。</translation>
    </message>
    <message>
      <source>Only another computer can test the firewall. If others cannot join, open the port, as with: sudo ufw allow {port}/tcp</source>
      <translation>防火牆只能從另一台電腦測試。如果別人無法加入，請開放連接埠，例如：sudo ufw allow {port}/tcp</translation>
    </message>
    <message>
      <source>Only its tiles are used.</source>
      <translation>只使用它的版塊。</translation>
    </message>
    <message>
      <source>Only the active player draws. Any award moves the messenger. Score and return needs the majority.</source>
      <translation>只有當前玩家能抽。任何分數都能移動密使。「計分並收回」必須佔多數。</translation>
    </message>
    <message>
      <source>Only the host can change that.</source>
      <translation>只有房主能更改這項設定。</translation>
    </message>
    <message>
      <source>Only {host} is used, as --bind asks.</source>
      <translation>依照 --bind 的指定，只使用 {host}。</translation>
    </message>
    <message>
      <source>Open another file…</source>
      <translation>開啟其他檔案…</translation>
    </message>
    <message>
      <source>Open its folder</source>
      <translation>開啟資料夾</translation>
    </message>
    <message>
      <source>Open the game by laying a river.</source>
      <translation>以鋪設河流開局。</translation>
    </message>
    <message>
      <source>Or put a follower on top of a tower. It scores nothing, but the tower grows no more.</source>
      <translation>也可以把米寶放到塔頂。它不會得分，但高塔不能再加蓋。</translation>
    </message>
    <message>
      <source>Ordinary followers for each player: {count}.</source>
      <translation>每位玩家的普通米寶：{count} 個。</translation>
    </message>
    <message>
      <source>Others can join at this address:</source>
      <translation>其他人可以用這個位址加入：</translation>
    </message>
    <message>
      <source>Others can reach this computer at {host}, on {name}.</source>
      <translation>其他人可以透過 {host}（{name}）連到這台電腦。</translation>
    </message>
    <message>
      <source>Our whole box</source>
      <translation>我們的整盒擴充</translation>
    </message>
    <message>
      <source>Pass</source>
      <translation>略過</translation>
    </message>
    <message>
      <source>Passphrase</source>
      <translation>通關密語</translation>
    </message>
    <message>
      <source>Passphrase (optional)</source>
      <translation>通關密語（可不填）</translation>
    </message>
    <message>
      <source>Past games</source>
      <translation>過往對局</translation>
    </message>
    <message>
      <source>Pay {who} {points}: {what}</source>
      <translation>付給 {who} {points} 分：{what}</translation>
    </message>
    <message>
      <source>Peers</source>
      <translation>節點</translation>
    </message>
    <message>
      <source>Phantom</source>
      <translation>幽靈</translation>
    </message>
    <message>
      <source>Pig</source>
      <translation>小豬</translation>
    </message>
    <message>
      <source>Pig herd</source>
      <translation>豬群</translation>
    </message>
    <message>
      <source>Pig herd: this field pays 1 more a city.</source>
      <translation>豬群：這片農田每座城堡多得 1 分。</translation>
    </message>
    <message>
      <source>Plague</source>
      <translation>瘟疫</translation>
    </message>
    <message>
      <source>Play</source>
      <translation>播放</translation>
    </message>
    <message>
      <source>Play another tile</source>
      <translation>再放一塊版塊</translation>
    </message>
    <message>
      <source>Play on from here…</source>
      <translation>從這裡接著玩…</translation>
    </message>
    <message>
      <source>Play on from move {number} as a new game? People or bots take the seats of {who}. If you host it, the others join it from their start screens.</source>
      <translation>要從第 {number} 步另開一局接著玩嗎？{who} 的座位可以由任何玩家或電腦接手。如果由你建立遊戲，其他人可以從起始畫面加入。</translation>
    </message>
    <message>
      <source>Play on from move {number}…</source>
      <translation>從第 {number} 步接著玩…</translation>
    </message>
    <message>
      <source>Play on this computer</source>
      <translation>在這台電腦上玩</translation>
    </message>
    <message>
      <source>Play one more tile at the end of this turn.</source>
      <translation>在這個回合結束前再放一塊版塊。</translation>
    </message>
    <message>
      <source>Played on separately, and being asked to join this game: {who}.</source>
      <translation>{who} 在另一邊繼續玩了，正在詢問是否回到這一局。</translation>
    </message>
    <message>
      <source>Player</source>
      <translation>玩家</translation>
    </message>
    <message>
      <source>Playing on from move {number}. On the left is whose seat each takes.</source>
      <translation>從第 {number} 步接著玩。左邊是每個人接手誰的座位。</translation>
    </message>
    <message>
      <source>Points</source>
      <translation>總分</translation>
    </message>
    <message>
      <source>Port {port} is already in use. Choose another, or leave the port out.</source>
      <translation>連接埠 {port} 已被使用。請換一個，或不要指定連接埠。</translation>
    </message>
    <message>
      <source>Port {port} is in use, perhaps by a game. A new game takes another, which its lobby shows.</source>
      <translation>連接埠 {port} 已被占用，可能已經有遊戲在用。新的遊戲會改用別的連接埠，並顯示在大廳。</translation>
    </message>
    <message>
      <source>Portal: your follower may go on any free, unfinished feature.</source>
      <translation>任意門：米寶可以放到任何無人佔領且未完成的地形。</translation>
    </message>
    <message>
      <source>Portals</source>
      <translation>任意門</translation>
    </message>
    <message>
      <source>Press Rematch to play in it.</source>
      <translation>按「再玩一局」就能加入。</translation>
    </message>
    <message>
      <source>Press one of the buttons above the board</source>
      <translation>按下版圖上方的按鈕</translation>
    </message>
    <message>
      <source>Princess</source>
      <translation>公主</translation>
    </message>
    <message>
      <source>Princess &amp; Dragon</source>
      <translation>火龍擴充</translation>
    </message>
    <message>
      <source>Princess: may send a knight home from her city.</source>
      <translation>公主：可以把她的城堡裡的一名騎士送回家。</translation>
    </message>
    <message>
      <source>Prisoner: {what} ({colour})</source>
      <translation>俘虜：{what}（{colour}）</translation>
    </message>
    <message>
      <source>Prizes for completing the largest city and the longest road.</source>
      <translation>完成最大的城堡和最長的道路有獎。</translation>
    </message>
    <message>
      <source>Published</source>
      <translation>官方</translation>
    </message>
    <message>
      <source>Published rules</source>
      <translation>官方規則</translation>
    </message>
    <message>
      <source>Purple</source>
      <translation>紫色</translation>
    </message>
    <message>
      <source>Put your builder on a road or city where you have a follower: extending it later gives you one more tile that turn. Put your pig in a field where you have a farmer: its cities pay you 4.</source>
      <translation>把工程師放在有你的米寶的道路或城堡上：之後延伸它，該回合就能多放一塊版塊。把小豬放在有你的農夫的農田裡：每座城堡改得 4 分。</translation>
    </message>
    <message>
      <source>Quarter</source>
      <translation>城區</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>結束</translation>
    </message>
    <message>
      <source>Random bot</source>
      <translation>隨機電腦</translation>
    </message>
    <message>
      <source>Ransom</source>
      <translation>贖金</translation>
    </message>
    <message>
      <source>Reading game {number} of {count}…</source>
      <translation>正在讀取第 {number} 局，共 {count} 局…</translation>
    </message>
    <message>
      <source>Ready-made set-ups</source>
      <translation>現成的設定</translation>
    </message>
    <message>
      <source>Recall the abbot</source>
      <translation>收回修道院長</translation>
    </message>
    <message>
      <source>Recalled now, the abbot scores {points}</source>
      <translation>現在收回，修道院長可得 {points} 分</translation>
    </message>
    <message>
      <source>Red</source>
      <translation>紅色</translation>
    </message>
    <message>
      <source>Rematch</source>
      <translation>再玩一局</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>移除</translation>
    </message>
    <message>
      <source>Replay</source>
      <translation>重播</translation>
    </message>
    <message>
      <source>Replay a saved game…</source>
      <translation>重播存檔…</translation>
    </message>
    <message>
      <source>Resume</source>
      <translation>繼續</translation>
    </message>
    <message>
      <source>Ride out</source>
      <translation>出城</translation>
    </message>
    <message>
      <source>Ringmaster</source>
      <translation>團長</translation>
    </message>
    <message>
      <source>River</source>
      <translation>河流擴充</translation>
    </message>
    <message>
      <source>River II</source>
      <translation>河流二擴充</translation>
    </message>
    <message>
      <source>Rivers and other starts</source>
      <translation>河流與其他開局</translation>
    </message>
    <message>
      <source>Road</source>
      <translation>道路</translation>
    </message>
    <message>
      <source>Roads over fields, castles from small cities, and auctions.</source>
      <translation>跨越農田的道路、小城堡變成的堡壘，還有拍賣。</translation>
    </message>
    <message>
      <source>Robber</source>
      <translation>土匪</translation>
    </message>
    <message>
      <source>Robber baron</source>
      <translation>強盜男爵</translation>
    </message>
    <message>
      <source>Robber: robbers may be set.</source>
      <translation>土匪：可以放土匪。</translation>
    </message>
    <message>
      <source>Robbers</source>
      <translation>土匪擴充</translation>
    </message>
    <message>
      <source>Rotate</source>
      <translation>旋轉</translation>
    </message>
    <message>
      <source>Rotate the tile</source>
      <translation>旋轉版塊</translation>
    </message>
    <message>
      <source>Round trip</source>
      <translation>往返時間</translation>
    </message>
    <message>
      <source>Rules</source>
      <translation>規則</translation>
    </message>
    <message>
      <source>Save picture…</source>
      <translation>儲存圖片…</translation>
    </message>
    <message>
      <source>Saved games</source>
      <translation>遊戲存檔</translation>
    </message>
    <message>
      <source>Save…</source>
      <translation>儲存…</translation>
    </message>
    <message>
      <source>Saving</source>
      <translation>儲存</translation>
    </message>
    <message>
      <source>Say something</source>
      <translation>說點什麼</translation>
    </message>
    <message>
      <source>Score a pyramid</source>
      <translation>疊羅漢計分</translation>
    </message>
    <message>
      <source>Score and return</source>
      <translation>計分並收回</translation>
    </message>
    <message>
      <source>Score and return on a follower beside her pays her 3 too.</source>
      <translation>對神仙教母身旁的米寶使用「計分並收回」時，也會得到她的 3 分。</translation>
    </message>
    <message>
      <source>Score half of an opponent's next award.</source>
      <translation>得到對手下一次得分的一半。</translation>
    </message>
    <message>
      <source>Score the city</source>
      <translation>城堡直接計分</translation>
    </message>
    <message>
      <source>Score track</source>
      <translation>計分軌</translation>
    </message>
    <message>
      <source>Scores over time</source>
      <translation>分數走勢</translation>
    </message>
    <message>
      <source>Seats that still need a player or a bot: {who}.</source>
      <translation>還需要玩家或電腦接手的座位：{who}。</translation>
    </message>
    <message>
      <source>Sell: {who} pays you {points}</source>
      <translation>賣出：{who} 付給你 {points} 分</translation>
    </message>
    <message>
      <source>Send in</source>
      <translation>進城</translation>
    </message>
    <message>
      <source>Set-up</source>
      <translation>設定</translation>
    </message>
    <message>
      <source>Several players of {path} have their keys here. Say which you are, with --as.</source>
      <translation>這台電腦上有 {path} 多位玩家的金鑰。請用 --as 指明你是哪一位。</translation>
    </message>
    <message>
      <source>She may be moved after a blank tile.</source>
      <translation>放下異次元版塊後，可以移動神仙教母。</translation>
    </message>
    <message>
      <source>She moves beside one follower of yours, and favours only that one.</source>
      <translation>她移到你的一個米寶旁，只眷顧那一個。</translation>
    </message>
    <message>
      <source>She moves to any tile, and favours every follower on it.</source>
      <translation>她可以移到任何版塊，眷顧上面所有的米寶。</translation>
    </message>
    <message>
      <source>Sheep</source>
      <translation>綿羊</translation>
    </message>
    <message>
      <source>Shepherd</source>
      <translation>牧羊人</translation>
    </message>
    <message>
      <source>Shield: counts as one more tile of its city.</source>
      <translation>盾牌：所在的城堡多算一塊版塊的分數。</translation>
    </message>
    <message>
      <source>Shields</source>
      <translation>盾牌</translation>
    </message>
    <message>
      <source>Show all variants</source>
      <translation>顯示所有變體</translation>
    </message>
    <message>
      <source>Show heartbeats</source>
      <translation>顯示心跳訊息</translation>
    </message>
    <message>
      <source>Show or hide the farms</source>
      <translation>顯示或隱藏農田歸屬</translation>
    </message>
    <message>
      <source>Show the whole board</source>
      <translation>顯示整張版圖</translation>
    </message>
    <message>
      <source>Show values, farms, the tiles left and the score if it ended now.</source>
      <translation>顯示地形價值、農田歸屬、剩餘版塊和立即結束時的分數。</translation>
    </message>
    <message>
      <source>Shrine: a monastery that races a plain one next to it.</source>
      <translation>神殿：會和相鄰修道院比賽的修道院。</translation>
    </message>
    <message>
      <source>Shrines race the monasteries next to them.</source>
      <translation>神殿和相鄰的修道院比賽誰先完成。</translation>
    </message>
    <message>
      <source>Shuffle the tiles that are still to come</source>
      <translation>重洗還沒抽出的版塊</translation>
    </message>
    <message>
      <source>Shuffling the tiles…</source>
      <translation>正在洗版塊…</translation>
    </message>
    <message>
      <source>Side panels</source>
      <translation>側邊面板</translation>
    </message>
    <message>
      <source>Slow</source>
      <translation>慢</translation>
    </message>
    <message>
      <source>Small ones</source>
      <translation>小型擴充</translation>
    </message>
    <message>
      <source>Smallest city</source>
      <translation>最小的城堡</translation>
    </message>
    <message>
      <source>Smallest monastery</source>
      <translation>最小的修道院</translation>
    </message>
    <message>
      <source>Smallest road</source>
      <translation>最小的道路</translation>
    </message>
    <message>
      <source>Someone has asked to take a turn back. Make your move once that is settled.</source>
      <translation>有人想悔棋。請等大家決定後再走。</translation>
    </message>
    <message>
      <source>Something is in the way.</source>
      <translation>發現問題。</translation>
    </message>
    <message>
      <source>Sound</source>
      <translation>音效</translation>
    </message>
    <message>
      <source>Sound on or off</source>
      <translation>開啟或關閉音效</translation>
    </message>
    <message>
      <source>Spectators: {count}</source>
      <translation>觀眾：{count} 人</translation>
    </message>
    <message>
      <source>Speed of the bots here</source>
      <translation>本機電腦玩家的速度</translation>
    </message>
    <message>
      <source>Stable: +{points}</source>
      <translation>趕回羊圈：+{points}</translation>
    </message>
    <message>
      <source>Start the game</source>
      <translation>開始遊戲</translation>
    </message>
    <message>
      <source>Stay</source>
      <translation>留下</translation>
    </message>
    <message>
      <source>Stay in</source>
      <translation>留在城裡</translation>
    </message>
    <message>
      <source>Stay out</source>
      <translation>不進城</translation>
    </message>
    <message>
      <source>Still looking for '{name}'. If it is open, this network may block discovery: join by the address in its lobby, or run 'carcanet doctor'.</source>
      <translation>仍在尋找「{name}」。如果遊戲已經開了，可能是這個網路擋掉了自動搜尋：請用大廳顯示的位址加入，或執行「carcanet doctor」。</translation>
    </message>
    <message>
      <source>Still looking for '{name}'. The games on this network are {others}.</source>
      <translation>仍在尋找「{name}」。這個網路上的遊戲有 {others}。</translation>
    </message>
    <message>
      <source>Still to agree: {who}.</source>
      <translation>尚未同意：{who}。</translation>
    </message>
    <message>
      <source>Storm</source>
      <translation>暴風雨</translation>
    </message>
    <message>
      <source>Such as {address}</source>
      <translation>例如 {address}</translation>
    </message>
    <message>
      <source>Sync panel</source>
      <translation>同步面板</translation>
    </message>
    <message>
      <source>Table</source>
      <translation>牌桌</translation>
    </message>
    <message>
      <source>Take 2 points</source>
      <translation>改得 2 分</translation>
    </message>
    <message>
      <source>Take a break</source>
      <translation>休息一下</translation>
    </message>
    <message>
      <source>Take a follower home. With the majority, its feature pays you as at the end.</source>
      <translation>收回一個米寶。如果你在該地形佔多數，依終局方式得分。</translation>
    </message>
    <message>
      <source>Take back</source>
      <translation>復原</translation>
    </message>
    <message>
      <source>Take back turn</source>
      <translation>悔棋</translation>
    </message>
    <message>
      <source>Take it home</source>
      <translation>收回馬車</translation>
    </message>
    <message>
      <source>Take off this list</source>
      <translation>從清單中移除</translation>
    </message>
    <message>
      <source>Take over from {who}</source>
      <translation>接手 {who} 的座位</translation>
    </message>
    <message>
      <source>Take that choice</source>
      <translation>選擇該選項</translation>
    </message>
    <message>
      <source>Take-backs</source>
      <translation>悔棋</translation>
    </message>
    <message>
      <source>Tax</source>
      <translation>徵稅</translation>
    </message>
    <message>
      <source>That cannot be asked for now.</source>
      <translation>現在無法提出這項請求。</translation>
    </message>
    <message>
      <source>That colour is not available.</source>
      <translation>這個顏色不能選。</translation>
    </message>
    <message>
      <source>That game has already started.</source>
      <translation>那場遊戲已經開始了。</translation>
    </message>
    <message>
      <source>That game has no room for another spectator.</source>
      <translation>那場遊戲的觀眾已滿。</translation>
    </message>
    <message>
      <source>That game has too many moves to be carried on.</source>
      <translation>那場遊戲的步數太多，無法接續。</translation>
    </message>
    <message>
      <source>That game is already being played on this computer.</source>
      <translation>那場遊戲已經在這台電腦上進行中。</translation>
    </message>
    <message>
      <source>That game is full.</source>
      <translation>那場遊戲已經滿了。</translation>
    </message>
    <message>
      <source>That game needs a passphrase.</source>
      <translation>那場遊戲需要通關密語。</translation>
    </message>
    <message>
      <source>That is not the game's passphrase.</source>
      <translation>通關密語不正確。</translation>
    </message>
    <message>
      <source>That line was not sent. Wait a moment, and say it again.</source>
      <translation>訊息沒有送出。請稍等一下再說一次。</translation>
    </message>
    <message>
      <source>The Abbot</source>
      <translation>修道院長擴充</translation>
    </message>
    <message>
      <source>The Cult</source>
      <translation>異教徒擴充</translation>
    </message>
    <message>
      <source>The Phantom</source>
      <translation>幽靈擴充</translation>
    </message>
    <message>
      <source>The Tower</source>
      <translation>高塔擴充</translation>
    </message>
    <message>
      <source>The VPN {name} takes this computer's traffic. If nobody can be reached, turn it off, or turn on its setting for local network access.</source>
      <translation>VPN {name} 接管了這台電腦的連線。如果連不到任何人，請關閉它，或開啟它的區域網路存取設定。</translation>
    </message>
    <message>
      <source>The active player goes first, and adding is compulsory.</source>
      <translation>當前玩家先行動，而且能加就必須加。</translation>
    </message>
    <message>
      <source>The active player goes last, and adding is optional.</source>
      <translation>當前玩家最後行動，可以選擇不加。</translation>
    </message>
    <message>
      <source>The active player scores 3.</source>
      <translation>當前玩家得 3 分。</translation>
    </message>
    <message>
      <source>The base game's 72 tiles.</source>
      <translation>基本版的 72 塊版塊。</translation>
    </message>
    <message>
      <source>The base game's tiles twice over.</source>
      <translation>基本版的版塊用兩套。</translation>
    </message>
    <message>
      <source>The base game, with no expansions.</source>
      <translation>基本版，不加擴充。</translation>
    </message>
    <message>
      <source>The bazaar opened</source>
      <translation>市集開張了</translation>
    </message>
    <message>
      <source>The big top came to a new tile</source>
      <translation>馬戲帳篷移到了新的版塊</translation>
    </message>
    <message>
      <source>The big top moves to each new circus tile. As it leaves, and at the end, an animal worth 1 to 7 is drawn, and every follower on or next to its tile scores that much.</source>
      <translation>馬戲帳篷會移到每塊新的馬戲團版塊。它離開時以及終局時，抽一隻 1 到 7 分的動物，在它的版塊上和周圍的每個米寶都得到這些分數。</translation>
    </message>
    <message>
      <source>The bot '{bot}' has not answered in {seconds} seconds, so the {level} bot takes its place.</source>
      <translation>電腦玩家「{bot}」超過 {seconds} 秒沒有回應，改由 {level} 電腦玩家接手。</translation>
    </message>
    <message>
      <source>The bot '{bot}' is not loaded, so the {level} bot plays for it. To load it, resume with --bots.</source>
      <translation>沒有載入電腦玩家「{bot}」，改由 {level} 電腦玩家代打。要載入它，請在繼續遊戲時加上 --bots。</translation>
    </message>
    <message>
      <source>The classic game</source>
      <translation>經典基本版</translation>
    </message>
    <message>
      <source>The connection to the host was lost. Trying to get your seat back…</source>
      <translation>與房主的連線中斷了。正在取回你的座位…</translation>
    </message>
    <message>
      <source>The disk is full, so {path} is not up to date. Saving goes on once there is room.</source>
      <translation>磁碟已滿，{path} 不是最新進度。有空間之後會繼續儲存。</translation>
    </message>
    <message>
      <source>The dragon ate {who}'s {what}</source>
      <translation>火龍吃掉了 {who} 的{what}</translation>
    </message>
    <message>
      <source>The dragon eats every figure on the tiles it enters, yours too. It never steps back.</source>
      <translation>火龍會吃掉所經版塊上的所有棋子，包括你的。牠不會走回頭路。</translation>
    </message>
    <message>
      <source>The dragon flew to the volcano</source>
      <translation>火龍飛到了火山</translation>
    </message>
    <message>
      <source>The drawn tile</source>
      <translation>抽到的版塊</translation>
    </message>
    <message>
      <source>The evening</source>
      <translation>當晚戰績</translation>
    </message>
    <message>
      <source>The evening of {date}</source>
      <translation>{date} 當晚戰績</translation>
    </message>
    <message>
      <source>The field with the pig herd pays its farmers 1 more for each city.</source>
      <translation>有豬群的農田，農夫每座城堡多得 1 分。</translation>
    </message>
    <message>
      <source>The game did not start, because this computer was asleep or cut off while the seed was drawn.</source>
      <translation>產生亂數種子時，這台電腦正在休眠或已斷線，所以遊戲未能開始。</translation>
    </message>
    <message>
      <source>The game did not start, because {who} did not help to draw the seed.</source>
      <translation>{who} 沒有參與產生亂數種子，遊戲未能開始。</translation>
    </message>
    <message>
      <source>The game has stopped</source>
      <translation>遊戲已停止</translation>
    </message>
    <message>
      <source>The game is off the list.</source>
      <translation>已從清單中移除。</translation>
    </message>
    <message>
      <source>The game is off the list. Its file is kept: {path}</source>
      <translation>已從清單中移除。存檔仍保留在 {path}</translation>
    </message>
    <message>
      <source>The game is on hold</source>
      <translation>遊戲暫停中</translation>
    </message>
    <message>
      <source>The game is over after move {number}. Choose an earlier move to carry on from.</source>
      <translation>遊戲在第 {number} 步已經結束。請選擇較早的一步接著玩。</translation>
    </message>
    <message>
      <source>The game is stopped, because of move {number} in a game that parted from this one.</source>
      <translation>遊戲已停止，原因是另一邊棋局的第 {number} 步。</translation>
    </message>
    <message>
      <source>The game is stopped: after move {number}, {who} and {author} disagree about its state.</source>
      <translation>遊戲已停止：第 {number} 步之後，{who} 和 {author} 的遊戲狀態不一致。</translation>
    </message>
    <message>
      <source>The game is stopped: move {number} in this computer's key file does not fit it.</source>
      <translation>遊戲已停止：這台電腦的金鑰檔裡的第 {number} 步與遊戲不符。</translation>
    </message>
    <message>
      <source>The game is stopped: {who} signed two different moves as move {number}. An old copy of a saved game and its key can cause that.</source>
      <translation>遊戲已停止：{who} 在第 {number} 步簽署了兩種不同的走法。使用存檔和金鑰的舊副本可能造成這種情況。</translation>
    </message>
    <message>
      <source>The game started while this computer was asleep or cut off.</source>
      <translation>這台電腦休眠或斷線時，遊戲已經開始了。</translation>
    </message>
    <message>
      <source>The game went on differently from move {number}. Moves set aside: {count}.</source>
      <translation>遊戲從第 {number} 步起走向不同。有 {count} 步已另外存放。</translation>
    </message>
    <message>
      <source>The game went on in two places. Choose between them first.</source>
      <translation>遊戲分成兩邊各自進行了。請先選擇要繼續哪一邊。</translation>
    </message>
    <message>
      <source>The game's name</source>
      <translation>遊戲名稱</translation>
    </message>
    <message>
      <source>The host chooses the rules and starts the game.</source>
      <translation>由房主選擇規則並開始遊戲。</translation>
    </message>
    <message>
      <source>The host has left, or the connection to it was lost.</source>
      <translation>房主已離開，或與房主的連線中斷了。</translation>
    </message>
    <message>
      <source>The host removed you from the game.</source>
      <translation>房主把你移出了遊戲。</translation>
    </message>
    <message>
      <source>The host starts the game.</source>
      <translation>由房主開始遊戲。</translation>
    </message>
    <message>
      <source>The key file {path} is damaged at byte {offset}, and was left alone.</source>
      <translation>金鑰檔 {path} 在位元組 {offset} 損壞，沒有更動它。</translation>
    </message>
    <message>
      <source>The last move has not reached the other players, who may still be waiting for it. Keep this window open, or resume the game later.</source>
      <translation>最後一步還沒有傳到其他玩家那裡，他們可能還在等。請先別關閉視窗，或稍後再繼續這場遊戲。</translation>
    </message>
    <message>
      <source>The last move may not have reached the other players. Resume {path} when one of them is there.</source>
      <translation>最後一步可能沒有傳到其他玩家那裡。請在他們其中一人在線上時繼續 {path}。</translation>
    </message>
    <message>
      <source>The last write to {path} was cut short. It opens at move {number}, its last whole one.</source>
      <translation>{path} 的最後一次寫入中斷了。將從最後完整的第 {number} 步開啟。</translation>
    </message>
    <message>
      <source>The mage adds to a road or city; the witch halves it.</source>
      <translation>法師為道路或城堡加分；巫師讓分數減半。</translation>
    </message>
    <message>
      <source>The move '{move}' is not allowed: {reason}.</source>
      <translation>不能走「{move}」：{reason}。</translation>
    </message>
    <message>
      <source>The other game is ahead, so it is the one that goes on. Ours stays saved, whichever you choose.</source>
      <translation>那邊的進度領先，所以以那邊為準。不論怎麼選，這邊的棋局都會保留存檔。</translation>
    </message>
    <message>
      <source>The other players are asked too.</source>
      <translation>也會徵求其他玩家同意。</translation>
    </message>
    <message>
      <source>The others went on from move {number} without you. Moves of yours that were set aside: {count}.</source>
      <translation>其他人從第 {number} 步起在沒有你的情況下繼續。你有 {count} 步已另外存放。</translation>
    </message>
    <message>
      <source>The picture could not be saved to {path} ({reason}).</source>
      <translation>無法將圖片儲存到 {path}（{reason}）。</translation>
    </message>
    <message>
      <source>The picture is saved as {path}.</source>
      <translation>圖片已儲存為 {path}。</translation>
    </message>
    <message>
      <source>The pig on the wheel stopped at {what}</source>
      <translation>命運之輪停在「{what}」</translation>
    </message>
    <message>
      <source>The princess sent {who}'s {what} home</source>
      <translation>公主把 {who} 的{what}送回家</translation>
    </message>
    <message>
      <source>The river is laid first. Each river tile continues it, and it may not turn back on itself.</source>
      <translation>先鋪河流。每塊河流版塊都要接續河流，而且不能掉頭。</translation>
    </message>
    <message>
      <source>The robber baron does the same for roads.</source>
      <translation>強盜男爵的規則相同，只是改看道路。</translation>
    </message>
    <message>
      <source>The saved game {path} is missing, or was cut short before its first move.</source>
      <translation>存檔 {path} 不見了，或在第一步之前就不完整。</translation>
    </message>
    <message>
      <source>The score if the game ended now</source>
      <translation>如果現在結束的分數</translation>
    </message>
    <message>
      <source>The seats are changing hands. Make your move again in a moment.</source>
      <translation>座位正在交接。請稍後再走一次。</translation>
    </message>
    <message>
      <source>The settings could not be read ({reason}). The file is kept as {path}.</source>
      <translation>無法讀取設定（{reason}）。原檔案已保留為 {path}。</translation>
    </message>
    <message>
      <source>The settings could not be saved to {path} ({reason}).</source>
      <translation>無法將設定儲存到 {path}（{reason}）。</translation>
    </message>
    <message>
      <source>The settings in {path} are from a newer Carcanet. They are left alone and not used.</source>
      <translation>{path} 裡的設定來自較新版的 Carcanet，不會使用也不會更動。</translation>
    </message>
    <message>
      <source>The settings in {path} could not be read ({reason}). Changes are saved once they can be.</source>
      <translation>無法讀取 {path} 裡的設定（{reason}）。等到讀得到時才會儲存變更。</translation>
    </message>
    <message>
      <source>The show's animal was worth {what}</source>
      <translation>這場表演的動物值 {what} 分</translation>
    </message>
    <message>
      <source>The table is taking a break.</source>
      <translation>大家正在休息。</translation>
    </message>
    <message>
      <source>The table was nudged only a moment ago.</source>
      <translation>剛剛才有人催過。</translation>
    </message>
    <message>
      <source>The tiles left</source>
      <translation>剩餘的版塊</translation>
    </message>
    <message>
      <source>Theme</source>
      <translation>主題</translation>
    </message>
    <message>
      <source>There: {game}</source>
      <translation>那邊：{game}</translation>
    </message>
    <message>
      <source>They are kept in {path}</source>
      <translation>它們保存在 {path}</translation>
    </message>
    <message>
      <source>Thinking time</source>
      <translation>思考時間</translation>
    </message>
    <message>
      <source>Thinking…</source>
      <translation>思考中…</translation>
    </message>
    <message>
      <source>This city's shape takes no castle.</source>
      <translation>這種形狀的城堡不能改建成堡壘。</translation>
    </message>
    <message>
      <source>This computer cannot play that game: {reason}. Update it to the host's release, {theirs}.</source>
      <translation>這台電腦無法進行那場遊戲：{reason}。請更新到房主的版本 {theirs}。</translation>
    </message>
    <message>
      <source>This computer has no key for {path}. Only the one that played a game can resume it.</source>
      <translation>這台電腦沒有 {path} 的金鑰。只有當初玩這場遊戲的電腦才能繼續。</translation>
    </message>
    <message>
      <source>This computer has yet to hear from another player, who may have played on.</source>
      <translation>這台電腦還沒有聯絡上其他玩家，他們可能已經繼續玩了。</translation>
    </message>
    <message>
      <source>This computer is at {address}. Type the address that another player sees in this same box:</source>
      <translation>這台電腦的位址是 {address}。請輸入另一位玩家在同一個視窗裡看到的位址：</translation>
    </message>
    <message>
      <source>This computer is on no network. Join the others' Wi-Fi, or a phone's hotspot. It needs no internet.</source>
      <translation>這台電腦沒有連上任何網路。請連上大家的 Wi-Fi 或手機熱點，不需要網際網路。</translation>
    </message>
    <message>
      <source>This computer's record of that game is lost, and no other player answered to send it again. Resume once one of them has.</source>
      <translation>這台電腦上那場遊戲的存檔遺失了，也沒有其他玩家回應並重新傳送。請等他們其中一人繼續遊戲後再試一次。</translation>
    </message>
    <message>
      <source>This feature already has a follower.</source>
      <translation>這個地形上已經有米寶了。</translation>
    </message>
    <message>
      <source>This game cannot be read</source>
      <translation>無法讀取這一局</translation>
    </message>
    <message>
      <source>This game could not be saved, so it is not counted.</source>
      <translation>這一局無法存檔，因此不計入戰績。</translation>
    </message>
    <message>
      <source>This game is played without farmers.</source>
      <translation>這場遊戲不使用農夫。</translation>
    </message>
    <message>
      <source>This is the last round.</source>
      <translation>這是最後一輪。</translation>
    </message>
    <message>
      <source>This river forks at once, and each tile may continue either branch. With the River too, the two are shuffled into one.</source>
      <translation>這條河一開始就分岔，每塊版塊可以接在任一條支流上。若同時使用河流擴充，兩套會洗成一條河。</translation>
    </message>
    <message>
      <source>This saved game is an old copy: this computer has played further. Waiting for another player to send the rest.</source>
      <translation>這個存檔是舊的副本：這台電腦其實已經玩到更後面。正在等其他玩家傳來其餘的部分。</translation>
    </message>
    <message>
      <source>This table can have {least} to {most} seats.</source>
      <translation>這一桌可以有 {least} 到 {most} 個座位。</translation>
    </message>
    <message>
      <source>This tile does not fit. The cell needs: {sides}.</source>
      <translation>這塊版塊放不進去。這一格需要：{sides}。</translation>
    </message>
    <message>
      <source>Tile</source>
      <translation>版塊</translation>
    </message>
    <message>
      <source>Tiles</source>
      <translation>版塊</translation>
    </message>
    <message>
      <source>Tiles left that fit here: {count}</source>
      <translation>剩下的版塊有 {count} 塊放得進這裡</translation>
    </message>
    <message>
      <source>Tiles left: {count}</source>
      <translation>剩餘版塊：{count}</translation>
    </message>
    <message>
      <source>Time for a turn</source>
      <translation>每回合時限</translation>
    </message>
    <message>
      <source>Time is up for {who}, whose computer has not moved.</source>
      <translation>{who} 的時間到了，但那台電腦還沒有下。</translation>
    </message>
    <message>
      <source>Tip</source>
      <translation>小技巧</translation>
    </message>
    <message>
      <source>Tips</source>
      <translation>新手技巧</translation>
    </message>
    <message>
      <source>Total</source>
      <translation>總分</translation>
    </message>
    <message>
      <source>Tower</source>
      <translation>高塔</translation>
    </message>
    <message>
      <source>Tower of height {height} · one more floor reaches {far}</source>
      <translation>高塔，高 {height} 層 · 再加一層可達 {far} 格</translation>
    </message>
    <message>
      <source>Traders &amp; Builders</source>
      <translation>小豬擴充</translation>
    </message>
    <message>
      <source>Try an address…</source>
      <translation>輸入位址…</translation>
    </message>
    <message>
      <source>Two computers worked out different results from one move. That is a fault in a program, not a player's. The game is saved up to that move. To find the cause, collect each player's report and run “carcanet diff” on two of them. This one is {path}</source>
      <translation>兩台電腦對同一步算出了不同的結果。這是程式的問題，不是玩家的錯。遊戲已儲存到那一步。要找出原因，請收集每位玩家的報告，並對其中兩份執行「carcanet diff」。這台電腦的報告是 {path}</translation>
    </message>
    <message>
      <source>Two of the 18 tokens are wolves, and a wolf takes the whole flock.</source>
      <translation>18 枚標記裡有 2 枚是狼，狼會叼走整群羊。</translation>
    </message>
    <message>
      <source>Two players set one. Any award can be robbed; one left out scores 3.</source>
      <translation>兩位玩家放土匪，任何分數都能搶；終局仍在外的得 3 分。</translation>
    </message>
    <message>
      <source>Two players who hold each other's followers exchange them at once. Once a turn you may also pay 3 points to have a prisoner back.</source>
      <translation>兩位玩家互相持有對方的俘虜時，立刻交換。每回合一次，你也可以付 3 分贖回一個俘虜。</translation>
    </message>
    <message>
      <source>Under the Big Top</source>
      <translation>馬戲團擴充</translation>
    </message>
    <message>
      <source>Unfinished games</source>
      <translation>未完成的遊戲</translation>
    </message>
    <message>
      <source>Variants</source>
      <translation>變體</translation>
    </message>
    <message>
      <source>Vineyard: adds 3 to a completed monastery next to it.</source>
      <translation>葡萄園：旁邊的修道院完成時加 3 分。</translation>
    </message>
    <message>
      <source>Vineyards</source>
      <translation>葡萄園</translation>
    </message>
    <message>
      <source>Volcano: the dragon comes here, and no figure may.</source>
      <translation>火山：火龍會飛到這裡，不能放棋子。</translation>
    </message>
    <message>
      <source>Wagon</source>
      <translation>馬車</translation>
    </message>
    <message>
      <source>Wait a moment before you ask again.</source>
      <translation>請稍等一下再提出。</translation>
    </message>
    <message>
      <source>Waiting for another player to send the game again…</source>
      <translation>正在等其他玩家重新傳送這場遊戲…</translation>
    </message>
    <message>
      <source>Waiting for the last game's host to press Rematch…</source>
      <translation>正在等待上一局的房主按下「再玩一局」…</translation>
    </message>
    <message>
      <source>Waiting for {who} to reconnect.</source>
      <translation>正在等待 {who} 重新連線。</translation>
    </message>
    <message>
      <source>Waiting to hear from another player, in case the game went on without you.</source>
      <translation>正在聯絡其他玩家，確認你不在時遊戲有沒有繼續。</translation>
    </message>
    <message>
      <source>Watch</source>
      <translation>觀戰</translation>
    </message>
    <message>
      <source>Water</source>
      <translation>河流</translation>
    </message>
    <message>
      <source>What a message pays for a road, city or monastery can be robbed too.</source>
      <translation>聖旨為道路、城堡或修道院給的分數也能搶。</translation>
    </message>
    <message>
      <source>Wheel of Fortune</source>
      <translation>命運之輪</translation>
    </message>
    <message>
      <source>When the tiles run out, unfinished features pay 1 for each tile and shield, and each field pays 3 for every completed city beside it.</source>
      <translation>版塊用完時，未完成的地形每塊版塊、每面盾牌各 1 分；農田旁每有一座完成的城堡得 3 分。</translation>
    </message>
    <message>
      <source>When your follower's city of two small halves is completed, you may make it a castle instead of scoring. It scores as much as the next road, city or monastery completed in its six cells. A castle still waiting at the end scores nothing. To a field it is a city that pays 1 more.</source>
      <translation>你的米寶所在的兩個半圓小城堡完成時，可以不計分，改建成堡壘。它的六格範圍內下一個完成的道路、城堡或修道院得幾分，它就得幾分。終局時仍在等待的堡壘不得分。對農田來說，堡壘算是一座多給 1 分的城堡。</translation>
    </message>
    <message>
      <source>When your tile scores for another player and not for you, you may put a follower in a quarter of Carcassonne: the castle is for cities, the blacksmith for roads, the cathedral for monasteries and the market for fields.</source>
      <translation>你的版塊讓別人得分而你沒有得分時，可以把一個米寶放進卡卡頌城的城區：城堡區對應城堡，鐵匠區對應道路，教堂區對應修道院，市場區對應農田。</translation>
    </message>
    <message>
      <source>Whoever enters may also move the count. Nobody leaves the quarter where he is.</source>
      <translation>進城的人還可以移動伯爵。伯爵所在城區的米寶不能離開。</translation>
    </message>
    <message>
      <source>Wine</source>
      <translation>酒桶</translation>
    </message>
    <message>
      <source>Wins</source>
      <translation>勝場</translation>
    </message>
    <message>
      <source>Witch</source>
      <translation>巫師</translation>
    </message>
    <message>
      <source>With a messenger, you choose which of your two counters moves, and your score is their sum. Stopping on a multiple of 5 brings one of these messages:</source>
      <translation>使用密使時，由你選擇移動計分棋或密使，分數是兩者的總和。停在 5 的倍數時，可以抽到下列其中一道聖旨：</translation>
    </message>
    <message>
      <source>Worth {points}</source>
      <translation>價值 {points} 分</translation>
    </message>
    <message>
      <source>Yellow</source>
      <translation>黃色</translation>
    </message>
    <message>
      <source>You are watching.</source>
      <translation>你正在觀戰。</translation>
    </message>
    <message>
      <source>You have asked for something already. Wait for the answer, or cancel it.</source>
      <translation>你已經提出一項請求了。請等候回覆，或先取消。</translation>
    </message>
    <message>
      <source>You have no follower left.</source>
      <translation>你沒有米寶了。</translation>
    </message>
    <message>
      <source>You have no turn that can be taken back.</source>
      <translation>你沒有可以收回的回合。</translation>
    </message>
    <message>
      <source>You leave the game that you are in, which stays saved.</source>
      <translation>你會離開目前的遊戲，它的存檔會保留。</translation>
    </message>
    <message>
      <source>You may take 2 points instead of a message.</source>
      <translation>可以不執行聖旨，改得 2 分。</translation>
    </message>
    <message>
      <source>Your abbot goes on a monastery or a garden. A garden scores like a monastery, and takes no other follower.</source>
      <translation>修道院長可以放在修道院或花園。花園的計分和修道院相同，但不能放其他米寶。</translation>
    </message>
    <message>
      <source>Your barn goes on a corner where four tiles meet in a field. The farmers there score at once and go home; any joined to it later score 1 a city. At the end the barn scores 4 a city. No farmer may be placed in a field that has a barn.</source>
      <translation>穀倉放在四塊版塊交會、全是農田的角落。該農田的農夫立刻計分並回家；之後才連進來的農夫每座城堡得 1 分。終局時穀倉每座城堡得 4 分。有穀倉的農田不能再放農夫。</translation>
    </message>
    <message>
      <source>Your big follower counts as two. An inn makes a completed road pay 2 a tile, and a cathedral makes a completed city pay 3 a tile and shield. Left unfinished, they pay nothing.</source>
      <translation>大米寶算作兩個米寶。有旅館的道路完成時每塊 2 分；有主教的城堡完成時每塊版塊、每面盾牌 3 分。沒有完成則不計分。</translation>
    </message>
    <message>
      <source>Your cheapest city pays as it would at the end. The follower stays.</source>
      <translation>你分數最低的城堡依終局方式得分，米寶留在原地。</translation>
    </message>
    <message>
      <source>Your cheapest monastery pays as it would at the end. The follower stays.</source>
      <translation>你分數最低的修道院依終局方式得分，米寶留在原地。</translation>
    </message>
    <message>
      <source>Your cheapest road pays as it would at the end. The follower stays.</source>
      <translation>你分數最低的道路依終局方式得分，米寶留在原地。</translation>
    </message>
    <message>
      <source>Your mayor goes in a city, and is as strong as the city has shields.</source>
      <translation>市長放在城堡裡，城堡有幾個盾牌，他就算幾個米寶。</translation>
    </message>
    <message>
      <source>Your name</source>
      <translation>你的名字</translation>
    </message>
    <message>
      <source>Your own choice</source>
      <translation>自訂</translation>
    </message>
    <message>
      <source>Your phantom is a follower. After any other action but the princess, you may place it too, as a second figure. If you pass your action, you cannot place it in that turn.</source>
      <translation>幽靈是一個米寶。除了公主以外，做完任何行動後，你都可以再放下幽靈，當作第二個棋子。如果放棄行動，這回合就不能放幽靈。</translation>
    </message>
    <message>
      <source>Your ringmaster is a follower. When his feature is scored, he earns 2 for each circus or acrobats' tile on or next to his own.</source>
      <translation>團長是一個米寶。他的地形計分時，他所在和周圍的每塊馬戲團或雜技演員版塊給他 2 分。</translation>
    </message>
    <message>
      <source>Your score is the sum of both counters, so choose the one that lands on a multiple of 5.</source>
      <translation>你的分數是兩枚棋子的總和，所以選能停在 5 的倍數的那一枚。</translation>
    </message>
    <message>
      <source>Your time is up</source>
      <translation>你的時間到了</translation>
    </message>
    <message>
      <source>Your time is up, so a bot finishes your turn.</source>
      <translation>你的時間到了，由電腦替你走完這一回合。</translation>
    </message>
    <message>
      <source>Your turn</source>
      <translation>輪到你了</translation>
    </message>
    <message>
      <source>Your wagon goes on a road, city or monastery. Once scored, it may drive on to a free, unfinished one on the same tile or the next.</source>
      <translation>馬車可以放在道路、城堡或修道院。計分後，它可以駛向同一塊或周圍版塊上無人且未完成的這類地形。</translation>
    </message>
    <message>
      <source>Zoom</source>
      <translation>縮放</translation>
    </message>
    <message>
      <source>a bot stands in</source>
      <translation>電腦代打中</translation>
    </message>
    <message>
      <source>away</source>
      <translation>暫時離開</translation>
    </message>
    <message>
      <source>back, waiting for the seat</source>
      <translation>已回來，等待取回座位</translation>
    </message>
    <message>
      <source>cathedral</source>
      <translation>主教</translation>
    </message>
    <message>
      <source>crown</source>
      <translation>王冠</translation>
    </message>
    <message>
      <source>east</source>
      <translation>東</translation>
    </message>
    <message>
      <source>halved</source>
      <translation>減半</translation>
    </message>
    <message>
      <source>in a separate game</source>
      <translation>在另一邊的棋局</translation>
    </message>
    <message>
      <source>in progress</source>
      <translation>進行中</translation>
    </message>
    <message>
      <source>in progress, with a seat for you</source>
      <translation>進行中，有你的座位</translation>
    </message>
    <message>
      <source>inn</source>
      <translation>旅館</translation>
    </message>
    <message>
      <source>macOS keeps this program off the local network. Allow it, or the terminal that started it, under System Settings, Privacy &amp; Security, Local Network.</source>
      <translation>macOS 不允許這個程式使用區域網路。請到「系統設定」的「隱私權與安全性」›「區域網路」，允許這個程式或啟動它的終端機。</translation>
    </message>
    <message>
      <source>most cloth</source>
      <translation>布匹最多</translation>
    </message>
    <message>
      <source>most grain</source>
      <translation>麥子最多</translation>
    </message>
    <message>
      <source>most wine</source>
      <translation>酒桶最多</translation>
    </message>
    <message>
      <source>needs a passphrase</source>
      <translation>需要通關密語</translation>
    </message>
    <message>
      <source>needs {version}</source>
      <translation>需要 {version}</translation>
    </message>
    <message>
      <source>no direct link</source>
      <translation>沒有直接連線</translation>
    </message>
    <message>
      <source>nobody's</source>
      <translation>無人佔領</translation>
    </message>
    <message>
      <source>north</source>
      <translation>北</translation>
    </message>
    <message>
      <source>not connected</source>
      <translation>未連線</translation>
    </message>
    <message>
      <source>not counted</source>
      <translation>不計入戰績</translation>
    </message>
    <message>
      <source>played on from move {number}</source>
      <translation>從第 {number} 步接著玩</translation>
    </message>
    <message>
      <source>seal</source>
      <translation>封印</translation>
    </message>
    <message>
      <source>south</source>
      <translation>南</translation>
    </message>
    <message>
      <source>still out</source>
      <translation>仍在外</translation>
    </message>
    <message>
      <source>the victim's award</source>
      <translation>對方的得分</translation>
    </message>
    <message>
      <source>this computer</source>
      <translation>這台電腦</translation>
    </message>
    <message>
      <source>unfinished with a cathedral</source>
      <translation>有主教但未完成</translation>
    </message>
    <message>
      <source>unfinished with an inn</source>
      <translation>有旅館但未完成</translation>
    </message>
    <message>
      <source>west</source>
      <translation>西</translation>
    </message>
    <message>
      <source>{address} cannot be reached from here. Allow this program, or the terminal that started it, under System Settings, Privacy &amp; Security, Local Network. If it is allowed, check that both computers are on one network.</source>
      <translation>從這裡連不到 {address}。請到「系統設定」的「隱私權與安全性」›「區域網路」，允許這個程式或啟動它的終端機。如果已經允許，請確認兩台電腦在同一個網路。</translation>
    </message>
    <message>
      <source>{address} cannot be reached from here. Check that both computers are on one network.</source>
      <translation>從這裡連不到 {address}。請確認兩台電腦在同一個網路上。</translation>
    </message>
    <message>
      <source>{count} blanks</source>
      <translation>{count} 塊異次元</translation>
    </message>
    <message>
      <source>{count} castles</source>
      <translation>{count} 座堡壘</translation>
    </message>
    <message>
      <source>{count} cities</source>
      <translation>{count} 座城堡</translation>
    </message>
    <message>
      <source>{count} farmers</source>
      <translation>{count} 名農夫</translation>
    </message>
    <message>
      <source>{count} followers</source>
      <translation>{count} 個米寶</translation>
    </message>
    <message>
      <source>{count} ingots</source>
      <translation>{count} 個金塊</translation>
    </message>
    <message>
      <source>{count} knights</source>
      <translation>{count} 名騎士</translation>
    </message>
    <message>
      <source>{count} roads</source>
      <translation>{count} 條道路</translation>
    </message>
    <message>
      <source>{count} shields</source>
      <translation>{count} 面盾牌</translation>
    </message>
    <message>
      <source>{count} tiles</source>
      <translation>{count} 塊版塊</translation>
    </message>
    <message>
      <source>{count} tiles · about {minutes} minutes</source>
      <translation>{count} 片版塊 · 約 {minutes} 分鐘</translation>
    </message>
    <message>
      <source>{count} vineyards</source>
      <translation>{count} 座葡萄園</translation>
    </message>
    <message>
      <source>{move} · earns a message</source>
      <translation>{move} · 可抽聖旨</translation>
    </message>
    <message>
      <source>{move} · may earn a message</source>
      <translation>{move} · 可能抽到聖旨</translation>
    </message>
    <message>
      <source>{move} · space {space}</source>
      <translation>{move} · 第 {space} 格</translation>
    </message>
    <message>
      <source>{name} cannot be {value}. Allowed: {allowed}.</source>
      <translation>{name} 不能是 {value}。可用的值：{allowed}。</translation>
    </message>
    <message>
      <source>{one} cannot be played with {other}.</source>
      <translation>{one}不能和{other}一起玩。</translation>
    </message>
    <message>
      <source>{one} cannot be played with {other}: each replaces the start tile.</source>
      <translation>{one}不能和{other}一起玩：兩者都會取代起始版塊。</translation>
    </message>
    <message>
      <source>{one} cannot be played with {other}: the abbey and the blank fill the same holes.</source>
      <translation>{one}不能和{other}一起玩：僧院和異次元版塊填補的是同樣的空洞。</translation>
    </message>
    <message>
      <source>{path} already exists and was left alone. Save under another name.</source>
      <translation>{path} 已經存在，沒有更動它。請用其他檔名儲存。</translation>
    </message>
    <message>
      <source>{path} has only {count} moves.</source>
      <translation>{path} 只有 {count} 步。</translation>
    </message>
    <message>
      <source>{path} is damaged at entry {number} (byte {offset}): it has {detail}.</source>
      <translation>{path} 的第 {number} 筆紀錄（位元組 {offset}）已損壞：{detail}。</translation>
    </message>
    <message>
      <source>{path} is in key format {theirs}, and this version of Carcanet reads format {ours}.</source>
      <translation>{path} 的金鑰格式是第 {theirs} 版，這個版本的 Carcanet 只能讀取第 {ours} 版。</translation>
    </message>
    <message>
      <source>{path} is in record format {theirs}, and this version of Carcanet reads format {ours}.</source>
      <translation>{path} 的存檔格式是第 {theirs} 版，這個版本的 Carcanet 只能讀取第 {ours} 版。</translation>
    </message>
    <message>
      <source>{path} is not a Carcanet game record.</source>
      <translation>{path} 不是 Carcanet 的遊戲存檔。</translation>
    </message>
    <message>
      <source>{path} now holds another game.</source>
      <translation>{path} 現在存的是另一場遊戲。</translation>
    </message>
    <message>
      <source>{path} was not written: the game has too many moves before its last dictated draw.</source>
      <translation>沒有寫入 {path}：這場遊戲在最後一次指定抽牌之前的步數太多。</translation>
    </message>
    <message>
      <source>{path} was played under rules version {theirs} by Carcanet {release}, and does not replay under version {ours}.</source>
      <translation>{path} 是 Carcanet {release} 以第 {theirs} 版規則進行的，無法用第 {ours} 版規則重播。</translation>
    </message>
    <message>
      <source>{path}, line {number}: {reason}.</source>
      <translation>{path} 第 {number} 行：{reason}。</translation>
    </message>
    <message>
      <source>{reason}. The {level} bot moves for it whenever it fails.</source>
      <translation>{reason}。它出錯時會由 {level} 電腦玩家代走。</translation>
    </message>
    <message>
      <source>{taken} of {seats} seats taken</source>
      <translation>{taken}/{seats} 人</translation>
    </message>
    <message>
      <source>{what} to the {side}</source>
      <translation>{side}邊是{what}</translation>
    </message>
    <message>
      <source>{what} · {who} · {now} at the end</source>
      <translation>{what} · {who} · 終局 {now} 分</translation>
    </message>
    <message>
      <source>{what} · {who} · {now} now, {completed} if completed</source>
      <translation>{what} · {who} · 目前 {now} 分，完成後 {completed} 分</translation>
    </message>
    <message>
      <source>{what}, but not while the count is here</source>
      <translation>{what}，但伯爵在此時不能離開</translation>
    </message>
    <message>
      <source>{what}, completed: worth {now}</source>
      <translation>{what}，已完成：{now} 分</translation>
    </message>
    <message>
      <source>{what}: {sum}</source>
      <translation>{what}：{sum}</translation>
    </message>
    <message>
      <source>{when} · move {number}</source>
      <translation>{when} · 第 {number} 步</translation>
    </message>
    <message>
      <source>{who} (watching)</source>
      <translation>{who}（觀戰）</translation>
    </message>
    <message>
      <source>{who} +{points} at the end · {what}</source>
      <translation>{who} 終局 +{points} · {what}</translation>
    </message>
    <message>
      <source>{who} +{points} · {what}</source>
      <translation>{who} 得分 +{points} · {what}</translation>
    </message>
    <message>
      <source>{who} added a floor to a tower</source>
      <translation>{who} 替高塔加蓋了一層</translation>
    </message>
    <message>
      <source>{who} are level after game {number}</source>
      <translation>{number} 局過後，{who} 並列第一</translation>
    </message>
    <message>
      <source>{who} asks for a bot to play for {whose}, who seems to be away.</source>
      <translation>{whose} 似乎不在，{who} 提議由電腦代打。</translation>
    </message>
    <message>
      <source>{who} asks to finish this round and then score.</source>
      <translation>{who} 提議打完這一輪就計分。</translation>
    </message>
    <message>
      <source>{who} asks to take a turn back. Moves to be undone: {count}.</source>
      <translation>{who} 想悔棋，會收回 {count} 步。</translation>
    </message>
    <message>
      <source>{who} asks to take over the seat of {whose}.</source>
      <translation>{who} 想接手 {whose} 的座位。</translation>
    </message>
    <message>
      <source>{who} bid {what}</source>
      <translation>{who} 出價 {what}</translation>
    </message>
    <message>
      <source>{who} bought back a prisoner: {what}</source>
      <translation>{who} 贖回了俘虜：{what}</translation>
    </message>
    <message>
      <source>{who} built a bridge</source>
      <translation>{who} 建了橋樑</translation>
    </message>
    <message>
      <source>{who} built a castle</source>
      <translation>{who} 建了堡壘</translation>
    </message>
    <message>
      <source>{who} called a break.</source>
      <translation>{who} 提議休息一下，遊戲已暫停。</translation>
    </message>
    <message>
      <source>{who} called the last round</source>
      <translation>{who} 提議的最後一輪開始</translation>
    </message>
    <message>
      <source>{who} cannot play this game: {reason}. They must update from {theirs} to your release.</source>
      <translation>{who} 無法進行這場遊戲：{reason}。對方必須從 {theirs} 更新到你的版本。</translation>
    </message>
    <message>
      <source>{who} carried out the message</source>
      <translation>{who} 執行了聖旨</translation>
    </message>
    <message>
      <source>{who} chose to buy</source>
      <translation>{who} 決定買下</translation>
    </message>
    <message>
      <source>{who} chose to discard the tile</source>
      <translation>{who} 選擇棄掉版塊</translation>
    </message>
    <message>
      <source>{who} chose to score the city, and built no castle</source>
      <translation>{who} 選擇替城堡計分，不建堡壘</translation>
    </message>
    <message>
      <source>{who} chose to sell</source>
      <translation>{who} 決定賣出</translation>
    </message>
    <message>
      <source>{who} closed the connection ({reason}).</source>
      <translation>{who} 關閉了連線（{reason}）。</translation>
    </message>
    <message>
      <source>{who} did not answer, so nothing has changed.</source>
      <translation>{who} 沒有回覆，所以一切照舊。</translation>
    </message>
    <message>
      <source>{who} did not bid</source>
      <translation>{who} 沒有出價</translation>
    </message>
    <message>
      <source>{who} did not open a rematch. Host a new game instead.</source>
      <translation>{who} 沒有開新的一局。請自行建立遊戲。</translation>
    </message>
    <message>
      <source>{who} drew a message: {what}</source>
      <translation>{who} 抽到聖旨：{what}</translation>
    </message>
    <message>
      <source>{who} drew a wolf</source>
      <translation>{who} 抽到狼</translation>
    </message>
    <message>
      <source>{who} drew {what} sheep</source>
      <translation>{who} 抽到 {what} 隻羊</translation>
    </message>
    <message>
      <source>{who} entered Carcassonne</source>
      <translation>{who} 進入了卡卡頌城</translation>
    </message>
    <message>
      <source>{who} exchanged prisoners with {what}</source>
      <translation>{who} 和 {what} 交換了俘虜</translation>
    </message>
    <message>
      <source>{who} grew the flock</source>
      <translation>{who} 擴大羊群</translation>
    </message>
    <message>
      <source>{who} had everyone add a follower to a {what}</source>
      <translation>{who} 要每個人在{what}增加一個米寶</translation>
    </message>
    <message>
      <source>{who} had everyone take a follower from a {what}</source>
      <translation>{who} 要每個人從{what}收回一個米寶</translation>
    </message>
    <message>
      <source>{who} has other rules or tiles for this game. The older release must be updated: they run {theirs}, and this is {ours}.</source>
      <translation>{who} 在這場遊戲的規則或版塊與這裡不同。版本較舊的一方必須更新：對方是 {theirs}，這裡是 {ours}。</translation>
    </message>
    <message>
      <source>{who} has the king, for a city of 1 tile</source>
      <translation>{who} 以 1 塊版塊的城堡取得國王</translation>
    </message>
    <message>
      <source>{who} has the king, for a city of {what} tiles</source>
      <translation>{who} 以 {what} 塊版塊的城堡取得國王</translation>
    </message>
    <message>
      <source>{who} has the robber baron, for a road of 1 tile</source>
      <translation>{who} 以 1 塊版塊的道路取得強盜男爵</translation>
    </message>
    <message>
      <source>{who} has the robber baron, for a road of {what} tiles</source>
      <translation>{who} 以 {what} 塊版塊的道路取得強盜男爵</translation>
    </message>
    <message>
      <source>{who} is a guest in that game. Join its host instead.</source>
      <translation>{who} 不是那場遊戲的房主。請改為連到房主。</translation>
    </message>
    <message>
      <source>{who} is adding a follower for the crop circle</source>
      <translation>{who} 正因麥田圈增加米寶</translation>
    </message>
    <message>
      <source>{who} is auctioneer. Highest bid: {bid}, by {leader}.</source>
      <translation>{who} 是拍賣人。最高出價：{bid}（{leader}）。</translation>
    </message>
    <message>
      <source>{who} is away: ask for a bot</source>
      <translation>{who} 不在：提議由電腦代打</translation>
    </message>
    <message>
      <source>{who} is bidding</source>
      <translation>{who} 正在出價</translation>
    </message>
    <message>
      <source>{who} is choosing a counter for +{points} ({what})</source>
      <translation>{who} 正在選擇用哪枚棋子 +{points}（{what}）</translation>
    </message>
    <message>
      <source>{who} is choosing a follower to score</source>
      <translation>{who} 正在選擇要計分的米寶</translation>
    </message>
    <message>
      <source>{who} is choosing an action</source>
      <translation>{who} 正在選擇行動</translation>
    </message>
    <message>
      <source>{who} is choosing: {what}</source>
      <translation>{who} 正在選擇：{what}</translation>
    </message>
    <message>
      <source>{who} is deciding the crop circle ({what})</source>
      <translation>{who} 正在決定麥田圈的效果（{what}）</translation>
    </message>
    <message>
      <source>{who} is exchanging prisoners</source>
      <translation>{who} 正在交換俘虜</translation>
    </message>
    <message>
      <source>{who} is giving up a follower to the crop circle</source>
      <translation>{who} 正因麥田圈收回米寶</translation>
    </message>
    <message>
      <source>{who} is giving up a follower to the plague</source>
      <translation>{who} 正因瘟疫收回米寶</translation>
    </message>
    <message>
      <source>{who} is landing</source>
      <translation>{who} 正在降落</translation>
    </message>
    <message>
      <source>{who} is moving the dragon (step {step} of {steps})</source>
      <translation>{who} 正在移動火龍（第 {step}/{steps} 步）</translation>
    </message>
    <message>
      <source>{who} is moving the mage or the witch</source>
      <translation>{who} 正在移動法師或巫師</translation>
    </message>
    <message>
      <source>{who} is picking a tile to auction</source>
      <translation>{who} 正在選擇要拍賣的版塊</translation>
    </message>
    <message>
      <source>{who} is placing a ferry</source>
      <translation>{who} 正在放渡船</translation>
    </message>
    <message>
      <source>{who} is placing a tile</source>
      <translation>{who} 正在放版塊</translation>
    </message>
    <message>
      <source>{who} is placing gold</source>
      <translation>{who} 正在放金塊</translation>
    </message>
    <message>
      <source>{who} is reading a message</source>
      <translation>{who} 正在讀聖旨</translation>
    </message>
    <message>
      <source>{who} is taking the mage or the witch off</source>
      <translation>{who} 正在移除法師或巫師</translation>
    </message>
    <message>
      <source>{who} is tending a flock</source>
      <translation>{who} 正在照顧羊群</translation>
    </message>
    <message>
      <source>{who} leads the evening after game {number}</source>
      <translation>{number} 局過後，{who} 暫居第一</translation>
    </message>
    <message>
      <source>{who} may bring followers out of Carcassonne</source>
      <translation>{who} 可以讓米寶離開卡卡頌城</translation>
    </message>
    <message>
      <source>{who} may build a bridge</source>
      <translation>{who} 可以建橋</translation>
    </message>
    <message>
      <source>{who} may build a castle</source>
      <translation>{who} 可以建堡壘</translation>
    </message>
    <message>
      <source>{who} may capture a follower</source>
      <translation>{who} 可以俘虜一個米寶</translation>
    </message>
    <message>
      <source>{who} may draw a message</source>
      <translation>{who} 可以抽聖旨</translation>
    </message>
    <message>
      <source>{who} may drive the wagon on</source>
      <translation>{who} 可以讓馬車前進</translation>
    </message>
    <message>
      <source>{who} may move the count</source>
      <translation>{who} 可以移動伯爵</translation>
    </message>
    <message>
      <source>{who} may move the fairy</source>
      <translation>{who} 可以移動神仙教母</translation>
    </message>
    <message>
      <source>{who} may pay a ransom</source>
      <translation>{who} 可以付贖金</translation>
    </message>
    <message>
      <source>{who} may place the phantom</source>
      <translation>{who} 可以放幽靈</translation>
    </message>
    <message>
      <source>{who} may play the abbey</source>
      <translation>{who} 可以放僧院</translation>
    </message>
    <message>
      <source>{who} may play the blank tile</source>
      <translation>{who} 可以放異次元版塊</translation>
    </message>
    <message>
      <source>{who} may put a follower in Carcassonne</source>
      <translation>{who} 可以把米寶放進卡卡頌城</translation>
    </message>
    <message>
      <source>{who} may set a robber</source>
      <translation>{who} 可以放土匪</translation>
    </message>
    <message>
      <source>{who} may turn a ferry</source>
      <translation>{who} 可以轉動渡船</translation>
    </message>
    <message>
      <source>{who} moved the count</source>
      <translation>{who} 移動了伯爵</translation>
    </message>
    <message>
      <source>{who} moved the dragon</source>
      <translation>{who} 移動了火龍</translation>
    </message>
    <message>
      <source>{who} moved the fairy</source>
      <translation>{who} 移動了神仙教母</translation>
    </message>
    <message>
      <source>{who} moved the {what}</source>
      <translation>{who} 移動了{what}</translation>
    </message>
    <message>
      <source>{who} nudges {whom}</source>
      <translation>{who} 在催 {whom}</translation>
    </message>
    <message>
      <source>{who} paid {points} · {what}</source>
      <translation>{who} 付了 {points} 分 · {what}</translation>
    </message>
    <message>
      <source>{who} passed</source>
      <translation>{who} 略過</translation>
    </message>
    <message>
      <source>{who} placed a tile</source>
      <translation>{who} 放了版塊</translation>
    </message>
    <message>
      <source>{who} placed a {what}</source>
      <translation>{who} 放了{what}</translation>
    </message>
    <message>
      <source>{who} placed an ingot</source>
      <translation>{who} 放了金塊</translation>
    </message>
    <message>
      <source>{who} placed the abbot</source>
      <translation>{who} 放了修道院長</translation>
    </message>
    <message>
      <source>{who} played the abbey</source>
      <translation>{who} 放了僧院</translation>
    </message>
    <message>
      <source>{who} points at the board</source>
      <translation>{who} 指著版圖上的一格</translation>
    </message>
    <message>
      <source>{who} put a tile up for auction</source>
      <translation>{who} 拿出一塊版塊拍賣</translation>
    </message>
    <message>
      <source>{who} recalled the abbot</source>
      <translation>{who} 收回了修道院長</translation>
    </message>
    <message>
      <source>{who} rolled a {what}</source>
      <translation>{who} 擲出 {what}</translation>
    </message>
    <message>
      <source>{who} runs {theirs}, and this is {ours}. Everyone needs the same version.</source>
      <translation>{who} 使用的是 {theirs}，這裡是 {ours}。所有人都要用同一個版本。</translation>
    </message>
    <message>
      <source>{who} said no.</source>
      <translation>{who} 不同意。</translation>
    </message>
    <message>
      <source>{who} scored a pyramid</source>
      <translation>{who} 替疊羅漢計分</translation>
    </message>
    <message>
      <source>{who} set a ferry</source>
      <translation>{who} 放了渡船</translation>
    </message>
    <message>
      <source>{who} set a robber on {what}</source>
      <translation>{who} 派土匪盯上 {what}</translation>
    </message>
    <message>
      <source>{who} share the win with {points} points</source>
      <translation>{who} 以 {points} 分並列第一</translation>
    </message>
    <message>
      <source>{who} stabled the flock</source>
      <translation>{who} 把羊趕回羊圈</translation>
    </message>
    <message>
      <source>{who} tied</source>
      <translation>{who} 平手</translation>
    </message>
    <message>
      <source>{who} took a crown on {what}</source>
      <translation>{who} 佔了「{what}」的王冠</translation>
    </message>
    <message>
      <source>{who} took a turn back. Moves undone: {count}</source>
      <translation>{who} 悔棋，收回了 {count} 步</translation>
    </message>
    <message>
      <source>{who} took over a seat</source>
      <translation>{who} 接手了座位</translation>
    </message>
    <message>
      <source>{who} took the {what} off the board</source>
      <translation>{who} 把{what}移出版圖</translation>
    </message>
    <message>
      <source>{who} took to the air</source>
      <translation>{who} 搭上飛行器</translation>
    </message>
    <message>
      <source>{who} took {what}</source>
      <translation>{who} 取得{what}</translation>
    </message>
    <message>
      <source>{who} will buy or sell</source>
      <translation>{who} 正在決定買下或賣出</translation>
    </message>
    <message>
      <source>{who} will lay this tile next</source>
      <translation>{who} 接下來會放這塊版塊</translation>
    </message>
    <message>
      <source>{who} wins with {points} points</source>
      <translation>{who} 以 {points} 分獲勝</translation>
    </message>
    <message>
      <source>{who} won</source>
      <translation>{who} 獲勝</translation>
    </message>
    <message>
      <source>{who} won an ingot</source>
      <translation>{who} 得到一個金塊</translation>
    </message>
    <message>
      <source>{who} won the evening</source>
      <translation>{who} 是當晚的贏家</translation>
    </message>
    <message>
      <source>{who} · moves: {count}, by people: {people}</source>
      <translation>{who} · 共 {count} 步，其中真人走了 {people} 步</translation>
    </message>
    <message>
      <source>{who}'s builder earned another tile</source>
      <translation>{who} 的工程師多爭取到一塊版塊</translation>
    </message>
    <message>
      <source>{who}'s flier found nowhere to land</source>
      <translation>{who} 的飛行器無處降落</translation>
    </message>
    <message>
      <source>{who}'s game</source>
      <translation>{who} 的遊戲</translation>
    </message>
    <message>
      <source>{who}'s tile fits only with a bridge</source>
      <translation>{who} 的版塊要建橋才放得下</translation>
    </message>
    <message>
      <source>{who}'s tile fitted nowhere and was discarded</source>
      <translation>{who} 的版塊無處可放，已棄掉</translation>
    </message>
    <message>
      <source>{who}'s wagon drove on</source>
      <translation>{who} 的馬車前進了</translation>
    </message>
    <message>
      <source>{who}'s {what} left Carcassonne</source>
      <translation>{who} 的{what}離開了卡卡頌城</translation>
    </message>
    <message>
      <source>{who}'s {what} lost the challenge and went home</source>
      <translation>{who} 的{what}輸了挑戰，回家了</translation>
    </message>
    <message>
      <source>{who}'s {what} was taken prisoner</source>
      <translation>{who} 的{what}被俘虜了</translation>
    </message>
    <message>
      <source>{who}'s {what} went home</source>
      <translation>{who} 的{what}回家了</translation>
    </message>
    <message>
      <source>{who}, add a follower beside one of yours</source>
      <translation>{who}，請在你的米寶旁再加一個</translation>
    </message>
    <message>
      <source>{who}, bid higher or pass</source>
      <translation>{who}，請出更高的價，或放棄</translation>
    </message>
    <message>
      <source>{who}, buy the tile or sell it</source>
      <translation>{who}，請決定買下或賣出版塊</translation>
    </message>
    <message>
      <source>{who}, carry out the message or take 2 points</source>
      <translation>{who}，請執行聖旨或改得 2 分</translation>
    </message>
    <message>
      <source>{who}, choose a counter for +{points} ({what})</source>
      <translation>{who}，請選擇用哪枚棋子 +{points}（{what}）</translation>
    </message>
    <message>
      <source>{who}, choose a follower to score and take home</source>
      <translation>{who}，請選擇要計分並收回的米寶</translation>
    </message>
    <message>
      <source>{who}, choose a tile for the second ingot</source>
      <translation>{who}，請選擇第二個金塊要放的版塊</translation>
    </message>
    <message>
      <source>{who}, choose the ferry's route</source>
      <translation>{who}，請選擇渡船的航線</translation>
    </message>
    <message>
      <source>{who}, choose where to land</source>
      <translation>{who}，請選擇降落的位置</translation>
    </message>
    <message>
      <source>{who}, choose which prisoner comes home</source>
      <translation>{who}，請選擇要換回哪個俘虜</translation>
    </message>
    <message>
      <source>{who}, choose: {what}</source>
      <translation>{who}，請選擇：{what}</translation>
    </message>
    <message>
      <source>{who}, confirm or take back</source>
      <translation>{who}，請確認或復原</translation>
    </message>
    <message>
      <source>{who}, decide the crop circle for everyone ({what})</source>
      <translation>{who}，請替所有人決定麥田圈的效果（{what}）</translation>
    </message>
    <message>
      <source>{who}, draw a tile or fill a hole with your abbey</source>
      <translation>{who}，請抽版塊，或用僧院填補空洞</translation>
    </message>
    <message>
      <source>{who}, draw a tile or fill a hole with your blank</source>
      <translation>{who}，請抽版塊，或用異次元版塊填補空洞</translation>
    </message>
    <message>
      <source>{who}, grow your flock or stable it</source>
      <translation>{who}，請擴大羊群或趕回羊圈</translation>
    </message>
    <message>
      <source>{who}, move the dragon (step {step} of {steps})</source>
      <translation>{who}，請移動火龍（第 {step}/{steps} 步）</translation>
    </message>
    <message>
      <source>{who}, move the mage or the witch</source>
      <translation>{who}，請移動法師或巫師</translation>
    </message>
    <message>
      <source>{who}, open the bidding</source>
      <translation>{who}，請先出價</translation>
    </message>
    <message>
      <source>{who}, pick a tile to auction</source>
      <translation>{who}，請選一塊版塊來拍賣</translation>
    </message>
    <message>
      <source>{who}, place a figure or leave it</source>
      <translation>{who}，可以放棋子，也可以不放</translation>
    </message>
    <message>
      <source>{who}, place your tile</source>
      <translation>{who}，請放版塊</translation>
    </message>
    <message>
      <source>{who}, take the mage or the witch off the board</source>
      <translation>{who}，請把法師或巫師移出版圖</translation>
    </message>
    <message>
      <source>{who}, the crop circle takes a follower: choose which</source>
      <translation>{who}，麥田圈要收回一個米寶，請選擇</translation>
    </message>
    <message>
      <source>{who}, the game is ending: you may still play your abbey</source>
      <translation>{who}，遊戲即將結束：你還可以放僧院</translation>
    </message>
    <message>
      <source>{who}, the plague takes a follower: choose which</source>
      <translation>{who}，瘟疫要收回一個米寶，請選擇</translation>
    </message>
    <message>
      <source>{who}, this tile fits only with a bridge</source>
      <translation>{who}，這塊版塊要建橋才放得下</translation>
    </message>
    <message>
      <source>{who}, you may bring a follower out of Carcassonne</source>
      <translation>{who}，你可以讓一個米寶離開卡卡頌城</translation>
    </message>
    <message>
      <source>{who}, you may build a bridge</source>
      <translation>{who}，你可以建橋</translation>
    </message>
    <message>
      <source>{who}, you may capture a follower</source>
      <translation>{who}，你可以俘虜一個米寶</translation>
    </message>
    <message>
      <source>{who}, you may draw a message</source>
      <translation>{who}，你可以抽聖旨</translation>
    </message>
    <message>
      <source>{who}, you may drive your wagon on</source>
      <translation>{who}，你可以讓馬車前進</translation>
    </message>
    <message>
      <source>{who}, you may make your city a castle</source>
      <translation>{who}，你可以把城堡改建成堡壘</translation>
    </message>
    <message>
      <source>{who}, you may move a follower from the market to a field</source>
      <translation>{who}，你可以把一個米寶從市場區移到農田</translation>
    </message>
    <message>
      <source>{who}, you may move the count</source>
      <translation>{who}，你可以移動伯爵</translation>
    </message>
    <message>
      <source>{who}, you may move the fairy</source>
      <translation>{who}，你可以移動神仙教母</translation>
    </message>
    <message>
      <source>{who}, you may pay a ransom</source>
      <translation>{who}，你可以付贖金</translation>
    </message>
    <message>
      <source>{who}, you may place your phantom too</source>
      <translation>{who}，你還可以放幽靈</translation>
    </message>
    <message>
      <source>{who}, you may put a follower in Carcassonne</source>
      <translation>{who}，你可以把一個米寶放進卡卡頌城</translation>
    </message>
    <message>
      <source>{who}, you may set your robber</source>
      <translation>{who}，你可以放土匪</translation>
    </message>
    <message>
      <source>{who}, you may turn a ferry</source>
      <translation>{who}，你可以轉動渡船</translation>
    </message>
    <message>
      <source>{who}: {text}</source>
      <translation>{who}：{text}</translation>
    </message>
  </context>
</TS>
