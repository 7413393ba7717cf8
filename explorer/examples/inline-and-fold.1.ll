; struct point { int x, y; };
; static int absolute(int n) { return n < 0 ? -n : n; }
; static int distance(struct point *a, struct point *b) {
;   return absolute(a->x - b->x) + absolute(a->y - b->y);
; }
; int main(void) {
;   struct point home, shop;
;   home.x = 1, home.y = 2, shop.x = 4, shop.y = -2;
;   return distance(&home, &shop);
; }
;
; No pass alone can do much here. Each one makes
; work for the next, until main returns 7.

%struct.point = type { i32, i32 }

define i32 @main() {
entry:
  %retval = alloca i32, align 4
  %home = alloca %struct.point, align 4
  %shop = alloca %struct.point, align 4
  store i32 0, ptr %retval, align 4
  %x = getelementptr inbounds nuw %struct.point, ptr %home, i32 0, i32 0
  store i32 1, ptr %x, align 4
  %y = getelementptr inbounds nuw %struct.point, ptr %home, i32 0, i32 1
  store i32 2, ptr %y, align 4
  %x1 = getelementptr inbounds nuw %struct.point, ptr %shop, i32 0, i32 0
  store i32 4, ptr %x1, align 4
  %y2 = getelementptr inbounds nuw %struct.point, ptr %shop, i32 0, i32 1
  store i32 -2, ptr %y2, align 4
  %call = call i32 @distance(ptr %home, ptr %shop)
  ret i32 %call
}

define internal i32 @distance(ptr %a, ptr %b) {
entry:
  %a.addr = alloca ptr, align 8
  %b.addr = alloca ptr, align 8
  store ptr %a, ptr %a.addr, align 8
  store ptr %b, ptr %b.addr, align 8
  %0 = load ptr, ptr %a.addr, align 8
  %x = getelementptr inbounds nuw %struct.point, ptr %0, i32 0, i32 0
  %1 = load i32, ptr %x, align 4
  %2 = load ptr, ptr %b.addr, align 8
  %x1 = getelementptr inbounds nuw %struct.point, ptr %2, i32 0, i32 0
  %3 = load i32, ptr %x1, align 4
  %sub = sub nsw i32 %1, %3
  %call = call i32 @absolute(i32 %sub)
  %4 = load ptr, ptr %a.addr, align 8
  %y = getelementptr inbounds nuw %struct.point, ptr %4, i32 0, i32 1
  %5 = load i32, ptr %y, align 4
  %6 = load ptr, ptr %b.addr, align 8
  %y2 = getelementptr inbounds nuw %struct.point, ptr %6, i32 0, i32 1
  %7 = load i32, ptr %y2, align 4
  %sub3 = sub nsw i32 %5, %7
  %call4 = call i32 @absolute(i32 %sub3)
  %add = add nsw i32 %call, %call4
  ret i32 %add
}

define internal i32 @absolute(i32 %n) {
entry:
  %n.addr = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4
  %0 = load i32, ptr %n.addr, align 4
  %cmp = icmp slt i32 %0, 0
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  %1 = load i32, ptr %n.addr, align 4
  %sub = sub nsw i32 0, %1
  br label %cond.end

cond.false:
  %2 = load i32, ptr %n.addr, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ %sub, %cond.true ], [ %2, %cond.false ]
  ret i32 %cond
}
