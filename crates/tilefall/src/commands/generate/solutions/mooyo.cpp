
int main() {
    int height, min_group;
    if (scanf("%d %d", &height, &min_group) != 2) return 1;
    Field field = read_field(10, height, '0');
    resolve(field, min_group);
    for (int y = height - 1; y >= 0; y--) {
        for (const std::string &column : field) putchar(y < int(column.size()) ? column[y] : '0');
        putchar('\n');
    }
}
